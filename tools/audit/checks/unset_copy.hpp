// The two halves of the check `unset-copy`: one for each source, and one for the link.

#pragma once

#include <vector>

#include "checks/reach.hpp"
#include "model/unit_summary.hpp"

namespace hstdev::audit {

std::vector<variable_copy> copies_in(const reach& reached, std::vector<suppression>& suppressions);

// The paths in `files` must have one spelling.
std::vector<finding> find_unset_copies(const std::vector<unit_summary>& files);

}  // namespace hstdev::audit
