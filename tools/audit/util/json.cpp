#include "util/json.hpp"

#include "util/encoding.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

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
