// --report: gathers the dossiers of a build, and compiles nothing.

#ifndef HSTDEV_AUDIT_DRIVER_REPORT_HPP
#define HSTDEV_AUDIT_DRIVER_REPORT_HPP

#include "driver/options.hpp"

namespace hstdev::audit {

// Returns the exit status.
int report(const options& given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_REPORT_HPP
