// Which audit this is.

#pragma once

#include <string_view>

namespace hstdev::audit {

// That of <hstdev/version.hpp>, which an installed package keeps elsewhere. A test compares them.
inline constexpr std::string_view release = "0.4.0";

// Of the audit's sources, so that it also tells two commits of one release apart.
inline constexpr std::string_view source_digest = HSTDEV_AUDIT_DIGEST;

}  // namespace hstdev::audit
