// Interprets a function's blocks abstractly, up to a fixed point.

#pragma once

#include <optional>
#include <vector>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// As `enter`, but it needs no caller, and sets `misuses` to those that the call is sure to make.
std::optional<value> run_call(context& run, const definition& function, argument_list given,
                              std::vector<misuse>& misuses);

// Analyses a call of `function`, which has code. The result is empty if that does not return.
std::optional<value> enter(context& run, const definition& function, argument_list given);

}  // namespace hstdev::audit
