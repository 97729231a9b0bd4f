// Which audit this is.

#ifndef HSTDEV_AUDIT_UTIL_VERSION_HPP
#define HSTDEV_AUDIT_UTIL_VERSION_HPP

#include <string_view>

namespace hstdev::audit {

// That of <hstdev/version.hpp>, which an installed package keeps elsewhere. A test compares them.
inline constexpr std::string_view release = "0.3.0";

// Of the audit's sources, so that it also tells two commits of one release apart.
inline constexpr std::string_view source_digest = HSTDEV_AUDIT_DIGEST;

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_UTIL_VERSION_HPP
