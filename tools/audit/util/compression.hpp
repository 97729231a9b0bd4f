// LZ77 and arithmetic coding, for what objects carry. The audit may depend on no library.

#ifndef HSTDEV_AUDIT_UTIL_COMPRESSION_HPP
#define HSTDEV_AUDIT_UTIL_COMPRESSION_HPP

#include <string>
#include <string_view>

namespace hstdev::audit {

std::string compressed(std::string_view text);

// Throws `unreadable`.
std::string decompressed(std::string_view packed);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_UTIL_COMPRESSION_HPP
