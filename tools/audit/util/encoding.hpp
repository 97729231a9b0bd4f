// UTF-8, and the other forms in which editors and Windows save a text file.

#pragma once

#include <string>
#include <string_view>

namespace hstdev::audit {

// Of the character that `text` starts with, or 0 if that is not well formed.
std::size_t utf8_size(std::string_view text);

// Takes a byte that is no UTF-8 for Latin-1.
std::string as_utf8(std::string_view text);
std::string as_utf8(std::u16string_view text);

// Converts UTF-16, drops a byte order mark, and ends each line with a line feed alone.
std::string normalized_text(std::string_view file);

}  // namespace hstdev::audit
