// The points-to analysis of a linked program, from the code that its objects carry.

#pragma once

#include <string>
#include <vector>

#include "checks/program/joined_program.hpp"
#include "flow/ir/ir.hpp"

namespace hstdev::audit {

// Serialises and compresses `code` for its object.
std::string packed_for_link(const ir::unit& code);

// Adds to `result` the findings that no compile has reported, and the places of those that the
// whole program refutes: they assumed that every object of some class is the host's. The paths in
// `files` must have one spelling.
void find_wrong_pointers(const std::vector<const unit_summary*>& files,
                         const std::vector<const check*>& checks,
                         const std::vector<std::string>& allowed, const path_speller& spell,
                         unit_summary& result);

}  // namespace hstdev::audit
