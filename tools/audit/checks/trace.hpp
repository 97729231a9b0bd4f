// From faults to findings: each gets the calls that lead to it from the user's own code.

#ifndef HSTDEV_AUDIT_CHECKS_TRACE_HPP
#define HSTDEV_AUDIT_CHECKS_TRACE_HPP

#include <vector>

#include "checks/check.hpp"
#include "model/allowance.hpp"

namespace hstdev::audit {

std::vector<fault> faults_in(const std::vector<const check*>& checks, const reach& reached);

// A fault inside a library counts once for each of the user's lines that leads to it. An allowance
// cuts the ways through its line, so a fault stays if there is another.
std::vector<finding> findings_of(const std::vector<fault>& faults, const reach& reached,
                                 std::vector<allowance>& allowances);

// Whether one of them covers a line that the finding shows.
bool is_allowed(const finding& found, std::vector<allowance>& allowances);

std::vector<finding> run_checks(evidence& given, std::vector<allowance>& allowances);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_TRACE_HPP
