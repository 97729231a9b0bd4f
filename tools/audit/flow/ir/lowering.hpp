// From the model of a translation unit to the intermediate representation.

#ifndef HSTDEV_AUDIT_FLOW_IR_LOWERING_HPP
#define HSTDEV_AUDIT_FLOW_IR_LOWERING_HPP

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

// Has all that other files can come to. The analysis may start from each function that
// `is_reached`, and one that `is_allowed` loses its code.
lowered_unit lower(const program& whole, const symbol_test& is_reached,
                   const symbol_test& is_allowed);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_IR_LOWERING_HPP
