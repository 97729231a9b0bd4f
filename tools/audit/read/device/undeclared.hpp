// Settles the names that device code uses and does not declare. The device has such a name only if
// the toolkit declares it, or if the compiler, when it is asked, has such a built-in.

#ifndef HSTDEV_AUDIT_READ_DEVICE_UNDECLARED_HPP
#define HSTDEV_AUDIT_READ_DEVICE_UNDECLARED_HPP

#include <string_view>

#include "model/symbol.hpp"
#include "read/device/builtins.hpp"

namespace hstdev::audit {

// `preprocessed` is the source of `device`.
void settle_undeclared(side_code& device, std::string_view preprocessed,
                       const device_compiler& compile);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_DEVICE_UNDECLARED_HPP
