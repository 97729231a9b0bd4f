// The finding for a file that the other checks could not look at.

#pragma once

#include <stdexcept>
#include <string>

#include "model/finding.hpp"

namespace hstdev::audit {

// `source` is empty if not even that is known.
finding unjudged(const std::string& source, const std::runtime_error& error);

}  // namespace hstdev::audit
