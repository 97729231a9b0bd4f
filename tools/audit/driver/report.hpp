// --report: gathers the summaries of a build, and compiles nothing.

#pragma once

#include "driver/options.hpp"
#include "output/build_report.hpp"

namespace hstdev::audit {

// Both print the report, write the files that the options ask for, and return the exit status.
int report(const options& given);
int report(build_report all, const options& given);

}  // namespace hstdev::audit
