// Reads JSON. Each value knows its line, for messages about it.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hstdev::audit {

struct json_value {
  enum class kind : unsigned char { string, array, object, other };

  kind is = kind::other;
  int line = 0;
  std::string name;  // if it is a member of an object
  std::string text;  // of a string
  std::vector<json_value> children;

  const json_value* find(std::string_view member) const;
};

// Throws `bad_input` with the name of the file and the line.
json_value read_json(std::string_view text, const std::string& file);

}  // namespace hstdev::audit
