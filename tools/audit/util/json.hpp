// Writes JSON. Text becomes part of it only through `json::string`.

#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hstdev::audit {

class json {
 public:
  using member = std::pair<std::string_view, json>;

  // What is no UTF-8 becomes the replacement character.
  static json string(std::string_view text);
  static json number(long value) { return json(std::to_string(value)); }
  static json boolean(bool value) { return json(value ? "true" : "false"); }
  static json array(const std::vector<json>& elements);
  static json object(const std::vector<member>& members);

  const std::string& text() const { return text_; }

 private:
  explicit json(std::string text) : text_(std::move(text)) {}

  std::string text_;
};

}  // namespace hstdev::audit
