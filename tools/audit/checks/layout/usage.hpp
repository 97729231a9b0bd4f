// Which members and types device code uses. A difference elsewhere does no harm.

#pragma once

#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

struct usage {
  // Collects the uses in these kernels and in all that they call.
  explicit usage(const std::vector<const symbol*>& kernels);

  std::set<std::pair<const type*, std::string_view>> members;  // each with its class
  std::set<const type*> indexed;                               // as an array's element
  std::set<const type*> accessed;                              // loaded or stored whole
  std::set<const type*> never_crossing;  // pointees whose bytes stay on the device
};

bool uses_parameter(const symbol& kernel, std::size_t index);

}  // namespace hstdev::audit
