// Keeps of one source what the link will ask about.

#ifndef HSTDEV_AUDIT_CHECKS_PROGRAM_OUTLINING_HPP
#define HSTDEV_AUDIT_CHECKS_PROGRAM_OUTLINING_HPP

#include "checks/check.hpp"
#include "model/outline.hpp"

namespace hstdev::audit {

// `possible` is the walk from all that other files can call, and `reached` the one that was judged.
outline outline_of(const reach& possible, const reach& reached);

// Whether a call from another file can be wrong, or lead to a wrong one.
bool can_be_miscalled(const outline& file);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_PROGRAM_OUTLINING_HPP
