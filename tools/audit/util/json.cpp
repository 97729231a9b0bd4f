#include "util/json.hpp"

#include <bit>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Of the character that `text` starts with, or 0 if that is not well formed.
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

}  // namespace

json json::string(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const char c = text.front();
    const std::size_t size = utf8_size(text);
    const std::string_view character = take(text, std::max<std::size_t>(size, 1));
    if (size == 0) {
      literal += "\\uFFFD";
    } else if (static_cast<unsigned char>(c) < ' ') {
      literal += "\\u00" + hex_of(c);
    } else {
      literal.append(c == '"' || c == '\\' ? "\\" : "").append(character);
    }
  }
  return json(literal + '"');
}

json json::array(const std::vector<json>& elements) {
  std::string text;
  for (const json& each : elements) text.append(text.empty() ? "" : ",\n").append(each.text_);
  return json('[' + text + ']');
}

json json::object(const std::vector<member>& members) {
  std::string text;
  for (const auto& [name, value] : members) {
    text.append(text.empty() ? "" : ", ")
        .append(string(name).text_)
        .append(": ")
        .append(value.text_);
  }
  return json('{' + text + '}');
}

}  // namespace hstdev::audit
