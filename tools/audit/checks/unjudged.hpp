// The finding for a file that the other checks could not look at.

#ifndef HSTDEV_AUDIT_CHECKS_UNJUDGED_HPP
#define HSTDEV_AUDIT_CHECKS_UNJUDGED_HPP

#include <stdexcept>
#include <string>

#include "model/finding.hpp"

namespace hstdev::audit {

// `source` is empty if not even that is known.
finding unjudged(const std::string& source, const std::runtime_error& error);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_UNJUDGED_HPP
