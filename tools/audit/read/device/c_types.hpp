// Reads the types in the C that nvcc writes, and remembers those that it names.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "model/type.hpp"
#include "read/device/c_lexer.hpp"

namespace hstdev::audit {

class c_types {
 public:
  explicit c_types(type_store& store) : store_(store) {}

  bool starts_type(tokens code) const;
  bool is_enumerator(std::string_view name) const { return enumerators_.contains(name); }

  // Reads `T *name[2]` and the like, or a type alone. A typedef is remembered.
  member read_declaration(tokens code);

  const type* pointer_to(const type* target);

 private:
  const type* take_specifiers(tokens& code);
  const type* take_record(tokens& code);
  member read_member(tokens code);
  void take_enumeration(tokens& code);
  const type* basic_type(const std::string& words);
  const type* aligned(const type* plain, std::int64_t alignment);
  member read_declarator(tokens code, const type* of);
  const type* with_suffixes(tokens code, const type* of);

  type_store& store_;
  std::unordered_map<std::string_view, const type*> typedefs_;
  std::unordered_map<std::string_view, type*> records_;
  std::unordered_map<std::string, const type*> basic_types_;
  std::unordered_map<const type*, const type*> pointers_;
  std::unordered_set<std::string_view> enumerators_;
  std::size_t depth_ = 0;
};

}  // namespace hstdev::audit
