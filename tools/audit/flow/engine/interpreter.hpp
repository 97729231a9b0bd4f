// Goes through a function's blocks and instructions until nothing changes.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_INTERPRETER_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_INTERPRETER_HPP

#include <optional>
#include <vector>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// The same, but it sets `misuses` to those that the call is sure to make, and needs no caller.
std::optional<value> run_call(context& run, const definition& function, argument_list given,
                              std::vector<misuse>& misuses);

// Analyses a call of `function`, which has code. The result is empty if that does not return.
std::optional<value> enter(context& run, const definition& function, argument_list given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_INTERPRETER_HPP
