// Runs one compiler command under the audit.

#pragma once

#include "driver/options.hpp"

namespace hstdev::audit {

// Returns the exit status. If it throws, or finds an error, the command's products are gone.
int launch(options given);

}  // namespace hstdev::audit
