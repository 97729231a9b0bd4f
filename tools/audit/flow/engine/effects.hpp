// Carries out a row of the table of known functions.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_EFFECTS_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_EFFECTS_HPP

#include "flow/engine/context.hpp"

namespace hstdev::audit {

value call_known(context& run, const known_callee& callee, argument_list given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_EFFECTS_HPP
