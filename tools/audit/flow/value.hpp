// What is known of a value, and of the object that it points into.

#ifndef HSTDEV_AUDIT_FLOW_VALUE_HPP
#define HSTDEV_AUDIT_FLOW_VALUE_HPP

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "flow/spot.hpp"

namespace hstdev::audit {

enum class space : unsigned char {
  unknown,  // what a parameter points to, or a kernel's own variable
  host,
  device,
  shared,  // managed or pinned
  shadow,  // the host's copy of a device variable
  host_function,
  host_table,  // of virtual functions
  device_function,
  device_table,
};

using object_id = std::uint32_t;

// Where an address has come from.
struct source {
  enum class kind : unsigned char {
    variable,
    symbol,
    allocation,
    elements,  // of a standard container
    self,      // the `this` of the function that the trace starts from
    other,
  };

  space in = space::unknown;
  kind is = kind::other;
  std::string_view name{};  // of the variable, the allocating function or the container
  const symbol* named = nullptr;
  place where{};
  bool is_told_by_type = false;  // the allocation itself was not seen
};

struct value {
  enum class kind : unsigned char {
    unknown,
    unset,    // nothing has been stored there
    varying,  // with the thread
    number,
    address,
    bundle,  // a struct or an array
  };

  kind is = kind::unknown;
  bool may_be_null = false;
  bool is_blurred = false;  // somewhere in the object, or in another of the same space
  bool is_base = false;     // of a class, whose other members start at the same spot
  bool fills = false;       // each pointer in a struct is such an address
  object_id object = 0;
  spot at{};
  std::int64_t number = 0;  // or the index of a bundle

  // In a kernel: the parameter or member that it has come in, and the member that it points to.
  std::string_view via{};
  std::string_view member{};

  static value of_number(std::int64_t number) {
    value made{kind::number};
    made.number = number;
    return made;
  }

  static value address_of(object_id object) {
    value made{kind::address};
    made.object = object;
    return made;
  }

  bool is_address() const { return is == kind::address; }
  bool is_number() const { return is == kind::number; }
  bool is_zero() const { return is_number() && number == 0; }

  // Whether it is known which bytes it points to.
  bool is_sharp() const { return is_address() && !is_blurred; }

  friend bool operator==(const value&, const value&) = default;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_VALUE_HPP
