// Splits the C that nvcc writes into tokens.

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "model/places.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

struct token {
  std::string_view text;
  place where;
  int packing = 0;  // what `#pragma pack` has set
  // How many tokens belong to this one: more than 1 for an opening bracket, up to its partner.
  std::size_t extent = 1;

  bool operator==(std::string_view spelling) const { return text == spelling; }
  bool is_name() const {
    return is_word_character(text.front()) && !is_digit(text.front()) &&
           is_word_character(text.back());
  }
};

using tokens = std::span<const token>;

inline bool starts_with(tokens code, std::string_view word) {
  return !code.empty() && code.front() == word;
}

// Removes `word`, if `code` starts with it.
inline bool skip(tokens& code, std::string_view word) {
  if (!starts_with(code, word)) return false;
  code = code.subspan(1);
  return true;
}

// Removes the first token from `code` and returns it or, if it is a bracket, what that encloses.
tokens take_group(tokens& code);

// Removes all up to and including the first `mark` outside brackets, and returns what precedes it.
// Without a mark, that is all of `code`.
tokens take_until(tokens& code, std::string_view mark);

// Whether `word` stands in `code`, at any depth.
bool has(tokens code, std::string_view word);

// The integer that `code` starts with.
std::optional<std::int64_t> c_number(tokens code);

class c_lexer {
 public:
  c_lexer(std::string_view text, source_files& files) : text_(text), files_(files) {}

  std::optional<token> next();

  // nvcc writes a line marker for everything that has a line, so a place holds until the next
  // marker or this call.
  void forget_place() { where_ = {}; }

 private:
  void read_directive(std::string_view line);
  void read_line_marker(std::string_view line);
  std::size_t token_size() const;
  std::size_t number_size() const;
  std::size_t literal_end(std::size_t quote) const;

  std::string_view text_;
  source_files& files_;
  std::string_view file_spelling_;
  const source_file* file_ = nullptr;
  place where_;
  int packing_ = 0;
};

}  // namespace hstdev::audit
