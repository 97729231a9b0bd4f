// Types, as far as a compiler's file gives them.

#ifndef HSTDEV_AUDIT_MODEL_TYPE_HPP
#define HSTDEV_AUDIT_MODEL_TYPE_HPP

#include <deque>
#include <string_view>
#include <vector>

namespace hstdev::audit {

struct type;

struct member {
  std::string_view name;
  const type* of;
};

struct type {
  enum class kind : unsigned char { other, record, pointer, array, function };

  kind is = kind::other;
  std::string_view name;         // of a record
  const type* target = nullptr;  // the pointee, the element or the result, if it is known
  std::vector<member> members;   // of a record, or a function's parameters
  bool is_complete = false;      // the host's files do not list a record's members
};

inline bool is_a(type::kind kind, const type* of) { return of != nullptr && of->is == kind; }

// A class without data.
inline bool is_empty_class(const type* of) {
  if (!is_a(type::kind::record, of) || !of->is_complete) return false;
  for (const member& each : of->members) {
    if (!is_empty_class(each.of)) return false;
  }
  return true;
}

// Owns the types of one file.
class type_store {
 public:
  type* add(type::kind kind, const type* target = nullptr, std::string_view name = {}) {
    return &types_.emplace_back(type{kind, name, target, {}, false});
  }

 private:
  std::deque<type> types_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_MODEL_TYPE_HPP
