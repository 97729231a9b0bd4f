// --report: gathers the dossiers of a build, and compiles nothing.

#ifndef HSTDEV_AUDIT_DRIVER_REPORT_HPP
#define HSTDEV_AUDIT_DRIVER_REPORT_HPP

#include "driver/options.hpp"
#include "output/summary.hpp"

namespace hstdev::audit {

// Both print the report, write the files that the options ask for, and return the exit status.
int report(const options& given);
int report(summary all, const options& given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_REPORT_HPP
