// -p: checks the entries of a compile database, and leaves the build folder as it is.

#pragma once

#include "driver/options.hpp"

namespace hstdev::audit {

// Returns the exit status of the report.
int check_database(const options& given);

}  // namespace hstdev::audit
