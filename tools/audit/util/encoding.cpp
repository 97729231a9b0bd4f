#include "util/encoding.hpp"

#include <bit>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

void append_utf8(std::string& text, char32_t point) {
  const int further = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const unsigned lead = further == 0 ? 0 : 0xff80U >> further;
  text += static_cast<char>(lead | point >> 6 * further);
  for (int i = further - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  std::u16string units;
  for (; bytes.size() >= 2; take(bytes, 2)) {
    const auto high = static_cast<unsigned char>(bytes[is_big_endian ? 0 : 1]);
    const auto low = static_cast<unsigned char>(bytes[is_big_endian ? 1 : 0]);
    units += static_cast<char16_t>(high << 8 | low);
  }
  return as_utf8(units);
}

}  // namespace

std::size_t utf8_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  char32_t point = lead & 0x7fU >> size;
  for (const char c : text.substr(1, size - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    point = point << 6 | (static_cast<unsigned char>(c) & 0x3fU);
  }
  const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  return point < least || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff) ? 0 : size;
}

std::string as_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    if (const std::size_t size = utf8_size(text); size > 0) {
      result += take(text, size);
    } else {
      append_utf8(result, static_cast<unsigned char>(take(text, 1).front()));
    }
  }
  return result;
}

std::string as_utf8(std::u16string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char32_t point = text[i];
    if ((point & 0xfc00) == 0xd800 && i + 1 < text.size())
      point = 0x10000 + ((point & 0x3ff) << 10 | (text[++i] & 0x3ffU));
    append_utf8(result, point);
  }
  return result;
}

std::string normalized_text(std::string_view file) {
  // Without a mark, UTF-16 shows by the zero byte of its first character.
  const bool is_big_endian = file.starts_with("\xfe\xff") || file.starts_with('\0');
  const bool is_utf16 =
      is_big_endian || file.starts_with("\xff\xfe") || (file.size() > 1 && file[1] == '\0');
  const std::string converted = is_utf16 ? from_utf16(file, is_big_endian) : std::string(file);
  std::string text;
  // Tools of DOS end a file with Ctrl-Z.
  for (auto rest = before(after_prefix(converted, "\xef\xbb\xbf"), "\x1a"); !rest.empty();)
    text += skip(rest, "\r\n") || skip(rest, "\r") ? "\n" : take(rest, 1);
  return text;
}

}  // namespace hstdev::audit
