// From faults to findings: each gets the calls that lead to it from the user's own code.

#pragma once

#include <vector>

#include "checks/check.hpp"
#include "model/suppression.hpp"

namespace hstdev::audit {

std::vector<fault> faults_in(const std::vector<const check*>& checks, const reach& reached);

// A fault inside a library counts once for each of the user's lines that leads to it. A suppression
// removes the paths through its line, so a fault stays if another path is left.
std::vector<finding> findings_of(const std::vector<fault>& faults, const reach& reached,
                                 std::vector<suppression>& suppressions);

// Whether one of them covers a line that the finding shows.
bool is_suppressed(const finding& found, std::vector<suppression>& suppressions);

std::vector<finding> run_checks(check_context& given, std::vector<suppression>& suppressions);

}  // namespace hstdev::audit
