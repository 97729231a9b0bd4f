// From the model of a translation unit to the intermediate representation.

#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "flow/ir/ir.hpp"
#include "model/program.hpp"

namespace hstdev::audit {

struct lowered_unit {
  ir::unit code;
  // For the `pointee` of each slot: its kernel, and the type that it points to.
  std::vector<std::pair<const symbol*, const type*>> pointees;
};

using symbol_test = std::function<bool(const symbol&)>;

// Lowers all that other files can reach. Each function that `is_reached` may be a root of the
// analysis, and one that `is_allowed` becomes unknown code.
lowered_unit lower(const program& whole, const symbol_test& is_reached,
                   const symbol_test& is_allowed);

}  // namespace hstdev::audit
