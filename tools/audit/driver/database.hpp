// -p: checks the entries of a compile database, and leaves the build folder as it is.

#ifndef HSTDEV_AUDIT_DRIVER_DATABASE_HPP
#define HSTDEV_AUDIT_DRIVER_DATABASE_HPP

#include "driver/options.hpp"

namespace hstdev::audit {

// Returns the exit status of the report.
int check_database(const options& given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_DATABASE_HPP
