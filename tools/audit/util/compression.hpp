// LZ77 and arithmetic coding, for what objects carry. The audit may depend on no library.

#pragma once

#include <string>
#include <string_view>

namespace hstdev::audit {

std::string compressed(std::string_view text);

// Throws `unreadable`.
std::string decompressed(std::string_view packed);

}  // namespace hstdev::audit
