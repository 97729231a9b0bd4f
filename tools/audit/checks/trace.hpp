// From faults to findings: each gets the calls that lead to it from the user's own code.

#ifndef HSTDEV_AUDIT_CHECKS_TRACE_HPP
#define HSTDEV_AUDIT_CHECKS_TRACE_HPP

#include <vector>

#include "checks/check.hpp"

namespace hstdev::audit {

// A fault inside a library counts once for each of the user's lines that leads to it.
std::vector<finding> run_checks(const std::vector<const check*>& checks, evidence& given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_TRACE_HPP
