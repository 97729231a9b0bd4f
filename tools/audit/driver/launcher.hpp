// Runs one compiler command under the audit.

#ifndef HSTDEV_AUDIT_DRIVER_LAUNCHER_HPP
#define HSTDEV_AUDIT_DRIVER_LAUNCHER_HPP

#include "driver/options.hpp"

namespace hstdev::audit {

// Returns the exit status. If it throws, or finds an error, the command's products are gone.
int launch(options given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_LAUNCHER_HPP
