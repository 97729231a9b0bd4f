#include "c_lexer.hpp"

namespace hstdev::audit {

tokens take_until(tokens& code, std::string_view mark) {
  std::size_t size = 0;
  while (size < code.size() && code[size] != mark) size += code[size].extent;
  const tokens taken = code.first(size);
  code = code.subspan(std::min(size + 1, code.size()));
  return taken;
}

bool is_type_keyword(std::string_view word) {
  return is_one_of(
      word, {"struct", "const",    "unsigned",   "int",         "long",     "float",   "double",
             "char",   "void",     "short",      "signed",      "union",    "enum",    "volatile",
             "_Bool",  "__int128", "__int128_t", "__uint128_t", "_Complex", "_Float16"});
}

std::optional<token> c_lexer::next() {
  while (!text_.empty()) {
    const char c = text_.front();
    if (is_space(c)) {
      text_.remove_prefix(1);
    } else if (c == '#') {
      read_directive(take_line(text_).substr(1));
    } else if (text_.starts_with("//")) {
      take_line(text_);
    } else if (text_.starts_with("/*")) {
      const std::size_t end = text_.find("*/", 2);
      if (end == std::string_view::npos) throw unreadable("a comment does not end");
      text_.remove_prefix(end + 2);
    } else {
      const token found{text_.substr(0, token_size()), where_};
      text_.remove_prefix(found.text.size());
      return found;
    }
  }
  return std::nullopt;
}

void c_lexer::read_directive(std::string_view line) {
  line = trim(line);
  if (files_ == nullptr || line.empty() || !is_digit(line.front())) return;
  where_.line = take_number(line);
  if (!line.empty() && line != file_spelling_) {
    file_spelling_ = line;
    file_ = files_->find(take_string_literal(line));
  }
  where_.file = file_;
}

std::size_t c_lexer::token_size() const {
  const bool is_number = is_digit(text_.front());
  std::size_t size = 0;
  while (size < text_.size() && (is_word_character(text_[size]) ||
                                 (is_number && (text_[size] == '.' || text_[size] == '\'')))) {
    ++size;
  }
  const bool before_quote = size < text_.size() && (text_[size] == '"' || text_[size] == '\'');
  if (before_quote &&
      is_one_of(text_.substr(0, size), {"", "L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R"})) {
    return literal_end(size);
  }
  if (size > 0) return size;
  return is_one_of(text_.substr(0, 2), {"->", "&&", "||", "==", "!=", "<=", ">="}) ? 2 : 1;
}

std::size_t c_lexer::literal_end(std::size_t quote) const {
  if (quote > 0 && text_[quote - 1] == 'R') {
    const std::string_view delimiter = text_.substr(quote + 1, text_.find('(') - quote - 1);
    const std::string closing = ')' + std::string(delimiter) + '"';
    if (const auto end = text_.find(closing); end != std::string_view::npos) {
      return end + closing.size();
    }
  } else {
    for (std::size_t i = quote + 1; i < text_.size() && text_[i] != '\n'; ++i) {
      if (text_[i] == text_[quote]) return i + 1;
      if (text_[i] == '\\') ++i;
    }
  }
  throw unreadable("a string does not end");
}

}  // namespace hstdev::audit
