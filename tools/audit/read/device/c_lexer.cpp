#include "read/device/c_lexer.hpp"

namespace hstdev::audit {

tokens take_group(tokens& code) {
  if (code.empty() || code.front().extent > code.size()) throw unreadable("a statement ends early");
  const tokens group = code.first(code.front().extent);
  code = code.subspan(group.size());
  return group.size() == 1 ? group : group.subspan(1, group.size() - 2);
}

tokens take_until(tokens& code, std::string_view mark) {
  const tokens whole = code;
  while (!code.empty() && code.front() != mark) take_group(code);
  const tokens taken = whole.first(whole.size() - code.size());
  skip(code, mark);
  return taken;
}

bool has(tokens code, std::string_view word) {
  return std::ranges::find(code, word, &token::text) != code.end();
}

std::optional<std::int64_t> c_number(tokens code) {
  if (code.empty()) return std::nullopt;
  return number_in(code.front().text.substr(0, code.front().text.find_first_of("UL")));
}

std::optional<token> c_lexer::next() {
  while (!text_.empty()) {
    const char c = text_.front();
    if (is_space(c)) {
      text_.remove_prefix(1);
    } else if (c == '#') {
      read_directive(take_line(text_).substr(1));
    } else if (skip(text_, "/*")) {
      if (!contains(text_, "*/")) throw unreadable("a comment does not end");
      text_ = after(text_, "*/");
    } else {
      return token{take(text_, token_size()), where_, packing_};
    }
  }
  return std::nullopt;
}

void c_lexer::read_directive(std::string_view line) {
  line = trim(line);
  if (skip(line, "pragma pack(")) {
    packing_ = line.starts_with(')') ? 0 : take_number(line);
  } else if (!line.empty() && is_digit(line.front())) {
    read_line_marker(line);
  }
}

void c_lexer::read_line_marker(std::string_view line) {
  where_.line = take_number(line);
  if (!line.empty() && line != file_spelling_) {
    file_spelling_ = line;
    file_ = files_.find(take_string_literal(line));
  }
  where_.file = file_;
}

std::size_t c_lexer::token_size() const {
  if (is_digit(text_.front())) return number_size();
  std::size_t size = 0;
  while (size < text_.size() && is_word_character(text_[size])) ++size;
  const bool before_quote = size < text_.size() && (text_[size] == '"' || text_[size] == '\'');
  if (before_quote && is_one_of(text_.substr(0, size), {"", "L", "u", "U", "u8"})) {
    return literal_end(size);
  }
  if (size > 0) return size;

  if (text_.size() < 2 || !contains("=<>+-&|.", text_.substr(1, 1))) return 1;
  if (starts_with_one_of(text_, {"<<=", ">>=", "..."})) return 3;
  const bool is_pair = text_[1] == '='
                           ? contains("=!<>+-*/%&|^", text_.substr(0, 1))
                           : starts_with_one_of(text_, {"->", "&&", "||", "<<", ">>", "++", "--"});
  return is_pair ? 2 : 1;
}

std::size_t c_lexer::number_size() const {
  std::size_t size = 1;
  const auto is_sign_of_exponent = [&] {
    return (text_[size] == '+' || text_[size] == '-') &&
           contains("eEpP", text_.substr(size - 1, 1));
  };
  while (size < text_.size() &&
         (is_word_character(text_[size]) || text_[size] == '.' || is_sign_of_exponent())) {
    ++size;
  }
  return size;
}

std::size_t c_lexer::literal_end(std::size_t quote) const {
  for (std::size_t i = quote + 1; i < text_.size() && text_[i] != '\n'; ++i) {
    if (text_[i] == text_[quote]) return i + 1;
    if (text_[i] == '\\') ++i;
  }
  throw unreadable("a string does not end");
}

}  // namespace hstdev::audit
