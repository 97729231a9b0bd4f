// Turns the statements of device code into blocks.

#pragma once

#include "model/symbol.hpp"
#include "read/device/c_types.hpp"

namespace hstdev::audit {

// Gives `function`, which has its type, the body in `braces`.
void read_c_function(symbol& function, tokens braces, side_code& code, c_types& types);

// Gives `variable` a body that computes its initial value.
void read_c_initialiser(symbol& variable, tokens initialiser, side_code& code, c_types& types);

}  // namespace hstdev::audit
