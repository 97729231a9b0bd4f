// Extracts the part of a unit's call graph that the link needs.

#pragma once

#include "checks/check.hpp"
#include "model/call_graph.hpp"

namespace hstdev::audit {

// `possible` has all that other files can call, and `reached` what the compile has checked.
call_graph call_graph_of(const reach& possible, const reach& reached);

// Whether a call from another file can be wrong, or lead to a wrong one.
bool can_be_miscalled(const call_graph& file);

}  // namespace hstdev::audit
