// Types, as far as a compiler's file gives them.

#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/places.hpp"

namespace hstdev::audit {

struct type;

struct member {
  enum class kind : unsigned char { data, base, padding };

  std::string_view name;
  const type* of;
  kind is = kind::data;
  place where{};
  std::int64_t alignment = 0;           // what an attribute asks for
  std::optional<std::int64_t> width{};  // of a bit-field
  std::int64_t bit_offset = 0;          // only debug information gives it
};

struct type {
  enum class kind : unsigned char { other, record, pointer, array, function };

  kind is = kind::other;
  std::string_view name;         // of a record or a basic type
  const type* target = nullptr;  // the pointee, the element or the result, if it is known
  std::vector<member> members;   // of a record, or a function's parameters
  bool is_complete = false;      // the host's code does not list a record's members
  bool is_union = false;
  bool is_reference = false;  // for a pointer of the host
  place where{};
  std::optional<std::int64_t> size{};   // where the file states it; model/layout has the others
  std::optional<std::int64_t> count{};  // of an array's elements
  std::int64_t alignment = 0;           // what an attribute asks for
  std::int64_t packing = 0;             // the most that a member is aligned to, if there is a limit
};

inline bool is_a(type::kind kind, const type* of) { return of != nullptr && of->is == kind; }

// A class without data.
inline bool is_empty_class(const type* of) {
  if (!is_a(type::kind::record, of) || !of->is_complete) return false;
  return std::ranges::all_of(of->members, [](const member& each) {
    return each.is == member::kind::padding || is_empty_class(each.of);
  });
}

// In device code, the class of a lambda. Its members are the captures, in order.
inline bool is_closure(const type* of) {
  return is_a(type::kind::record, of) && of->name.starts_with("_Z") && of->name.ends_with('_') &&
         of->name.find("Ul") != std::string_view::npos;
}

// nvcc makes up a name for it, and for a pointer to void that only the host uses.
inline bool is_captured_this(const member& capture) {
  return capture.name.starts_with("__T") && is_a(type::kind::pointer, capture.of) &&
         is_a(type::kind::record, capture.of->target);
}

// The name that every reader gives the pointer to a vtable.
inline constexpr std::string_view vtable_pointer_name = "__vptr";

// Owns the types of one file.
class type_store {
 public:
  type* add(type::kind kind, const type* target = nullptr, std::string_view name = {}) {
    return add(type{kind, name, target, {}});
  }

  type* add(type model) { return &types_.emplace_back(std::move(model)); }

  // For a name that the file does not spell in one piece.
  std::string_view keep(std::string name) { return names_.emplace_back(std::move(name)); }

 private:
  std::deque<type> types_;
  std::deque<std::string> names_;
};

}  // namespace hstdev::audit
