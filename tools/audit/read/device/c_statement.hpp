// Turns the statements of device code into blocks.

#ifndef HSTDEV_AUDIT_READ_DEVICE_C_STATEMENT_HPP
#define HSTDEV_AUDIT_READ_DEVICE_C_STATEMENT_HPP

#include "model/symbol.hpp"
#include "read/device/c_types.hpp"

namespace hstdev::audit {

// Gives `function`, which has its type, the body in `braces`.
void read_c_function(symbol& function, tokens braces, side_code& code, c_types& types);

// Gives `variable` a body that computes its initial value.
void read_c_initialiser(symbol& variable, tokens initialiser, side_code& code, c_types& types);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_DEVICE_C_STATEMENT_HPP
