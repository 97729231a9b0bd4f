// Models a call by its row in the table of known functions.

#pragma once

#include "flow/engine/context.hpp"

namespace hstdev::audit {

value call_known(context& run, const known_callee& callee, argument_list given);

}  // namespace hstdev::audit
