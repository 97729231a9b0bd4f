#include "util/json_reader.hpp"

#include <charconv>

#include "util/encoding.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

class json_reader {
 public:
  json_reader(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

  json_value read_document() {
    json_value document = read_value(0);
    skip_space();
    if (!rest_.empty()) fail("the end of the file");
    return document;
  }

 private:
  static constexpr int deepest_nesting = 100;

  [[noreturn]] void fail(const std::string& expected) const {
    const std::string found =
        rest_.empty() ? "the end of the file" : in_quotes(before(rest_.substr(0, 20), "\n"));
    throw bad_input(file_, line_, "this is no JSON: expected " + expected + ", and found " + found);
  }

  void skip_space() {
    while (!rest_.empty() && is_space(rest_.front())) line_ += take(rest_, 1) == "\n" ? 1 : 0;
  }

  bool accept(std::string_view token) {
    skip_space();
    return skip(rest_, token);
  }

  json_value read_value(int depth) {
    if (depth > deepest_nesting) fail("less nesting");
    skip_space();
    json_value value;
    value.line = line_;
    if (accept("\"")) {
      value.is = json_value::kind::string;
      value.text = read_string();
    } else if (accept("[")) {
      value.is = json_value::kind::array;
      read_children(value, "]", depth);
    } else if (accept("{")) {
      value.is = json_value::kind::object;
      read_children(value, "}", depth);
    } else if (!accept("true") && !accept("false") && !accept("null") &&
               take(rest_, rest_.find_first_not_of("+-.0123456789eE")).empty()) {
      fail("a value");
    }
    return value;
  }

  void read_children(json_value& parent, std::string_view end, int depth) {
    while (!accept(end)) {
      if (!parent.children.empty() && !accept(",")) fail("',' or " + in_quotes(end));
      std::string name;
      if (parent.is == json_value::kind::object) {
        if (!accept("\"")) fail("a name in double quotes");
        name = read_string();
        if (!accept(":")) fail("':'");
      }
      parent.children.emplace_back(read_value(depth + 1)).name = std::move(name);
    }
  }

  std::string read_string() {
    constexpr std::string_view escapes = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    std::string text;
    while (!skip(rest_, "\"")) {
      if (rest_.empty() || rest_.starts_with('\n')) fail("the end of a string");
      if (rest_.starts_with("\\u")) {
        text += as_utf8(read_code_units());
      } else if (!skip(rest_, "\\")) {
        text += take(rest_, 1);
      } else if (!rest_.empty() && contains(escapes, rest_.substr(0, 1))) {
        text += meanings[escapes.find(take(rest_, 1))];
      } else {
        fail("an escape sequence");
      }
    }
    return text;
  }

  std::u16string read_code_units() {
    std::u16string units;
    while (skip(rest_, "\\u")) {
      const std::string_view digits = rest_.substr(0, 4);
      std::uint16_t unit = 0;
      const char* const end = digits.data() + digits.size();
      if (digits.size() < 4 || std::from_chars(digits.begin(), end, unit, 16).ptr != end)
        fail("four hexadecimal digits");
      units += static_cast<char16_t>(unit);
      take(rest_, 4);
    }
    return units;
  }

  std::string_view rest_;
  const std::string& file_;
  int line_ = 1;
};

}  // namespace

const json_value* json_value::find(std::string_view member) const {
  const auto found = std::ranges::find(children, member, &json_value::name);
  return found == children.end() ? nullptr : &*found;
}

json_value read_json(std::string_view text, const std::string& file) {
  return json_reader(text, file).read_document();
}

}  // namespace hstdev::audit
