// Where an object has come from, and so which side can reach it.

#pragma once

#include <string_view>

#include "flow/ir/linked_units.hpp"

namespace hstdev::audit {

enum class space : unsigned char {
  unknown,     // what a parameter points to, or a kernel's own variable
  host,        // pageable
  registered,  // the host's, and the program may have pinned it
  self,        // what the `this` of the function that the analysis starts from points to
  device,
  managed,
  pinned,
  shadow,           // the host's copy of a device variable
  constant_shadow,  // the same, but the host has its value
  host_function,
  host_vtable,
  device_function,
  device_vtable,
};

inline bool is_code(space in) { return in >= space::host_function; }
inline bool is_cuda_memory(space in) { return in >= space::device && !is_code(in); }
inline bool is_shadow(space in) { return in == space::shadow || in == space::constant_shadow; }

struct object_origin {
  enum class kind : unsigned char {
    variable,
    symbol,
    allocation,
    elements,  // of a standard container
    other,
    parameter,  // of the function that the analysis starts from
    reference,  // such a parameter
  };

  space in = space::unknown;
  kind is = kind::other;
  std::string_view name{};  // of the variable, the allocating function or the container
  const definition* named = nullptr;
  place where{};
  bool is_inferred_from_type = false;  // the allocation itself was not seen
  std::string_view class_name{};       // of a parameter, or that a pointer variable points to
};

}  // namespace hstdev::audit
