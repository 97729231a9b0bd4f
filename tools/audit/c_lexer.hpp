// Splits the C that nvcc writes, or preprocessed C++, into tokens.

#ifndef HSTDEV_AUDIT_C_LEXER_HPP
#define HSTDEV_AUDIT_C_LEXER_HPP

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "places.hpp"
#include "text.hpp"

namespace hstdev::audit {

struct token {
  std::string_view text;
  place where;
  // How many tokens belong to this one: more than 1 for an opening bracket, up to its partner.
  std::size_t extent = 1;

  bool operator==(std::string_view spelling) const { return text == spelling; }
  bool is_name() const {
    return is_word_character(text.front()) && !is_digit(text.front()) &&
           is_word_character(text.back());
  }
};

using tokens = std::span<const token>;

// Removes the first token from `code` and returns it or, if it is a bracket, what that encloses.
inline tokens take_group(tokens& code) {
  if (code.empty()) throw unreadable("a statement ends early");
  const tokens group = code.first(code.front().extent);
  code = code.subspan(group.size());
  return group.size() == 1 ? group : group.subspan(1, group.size() - 2);
}

// Removes all up to and including the first `mark` outside brackets, and returns what precedes it.
// Without a mark, that is all of `code`.
tokens take_until(tokens& code, std::string_view mark);

bool is_type_keyword(std::string_view word);

class c_lexer {
 public:
  // Without `files`, tokens have no place.
  explicit c_lexer(std::string_view text, source_files* files = nullptr)
      : text_(text), files_(files) {}

  std::optional<token> next();

  // nvcc marks the line of everything that has one, so a place holds until the next marker or this.
  void forget_place() { where_ = {}; }

 private:
  void read_directive(std::string_view line);
  std::size_t token_size() const;
  std::size_t literal_end(std::size_t quote) const;

  std::string_view text_;
  source_files* files_;
  std::string_view file_spelling_;
  const source_file* file_ = nullptr;
  place where_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_C_LEXER_HPP
