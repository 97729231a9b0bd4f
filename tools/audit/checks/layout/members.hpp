// Pairs the members of a class on the device with those that the host has.

#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "model/type.hpp"
#include "read/host/captures.hpp"

namespace hstdev::audit {

// A member of a class, of one of its bases, or of a union in it that has no name.
struct field {
  const member* declared;
  const type* owner;  // the class that device code selects it from
  std::string_view name;
  // From the class itself down to the member: each struct, and the index of the member in it.
  std::vector<std::pair<const type*, std::size_t>> path;

  // nvcc has listed it in a derived class, as `__b_4base_size`.
  bool is_inherited() const { return declared->name.starts_with("__b_"); }
};

struct field_pairs {
  std::vector<std::pair<field, field>>
      on_both;  // the host's and the device's, in the latter's order
  std::vector<field> on_host_alone;
  std::vector<field> on_device_alone;
};

// `order` is for a closure: the device's captures in the host's order. The host only numbers them.
field_pairs pair_fields(const type& host, const type& device,
                        const std::vector<std::string_view>& order);

// The names of a closure's captures. `this` stands for a captured `this` or `*this`.
std::vector<std::string_view> captures_of(const type& closure);

// The same names in the host's order, as far as `on_host` shows it.
std::vector<std::string_view> captures_on_host(const type& closure, const capture_lists& on_host);

}  // namespace hstdev::audit
