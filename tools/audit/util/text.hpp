// Text, and the error for text that is not what the audit knows.

#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hstdev::audit {

// The compilers' files are undocumented, so whatever the audit does not understand stops it.
struct unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A mistake in what the user has written for the audit. No level makes it a warning.
struct bad_input : std::exception {
  bad_input(const std::string& file, int line, const std::string& problem)
      : message(file + ':' + std::to_string(line) + ": error: " + problem) {}
  const char* what() const noexcept override { return message.c_str(); }

  std::string message;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

template <class Enum>
  requires std::is_enum_v<Enum>
bool is_one_of(Enum value, std::initializer_list<Enum> values) {
  return std::ranges::find(values, value) != values.end();
}

inline bool starts_with_one_of(std::string_view word,
                               std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return word.starts_with(prefix); });
}

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Bytes from 128 on are parts of UTF-8 letters.
inline bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 128;
}

// Where `word` next stands other than as a part of a longer one.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0);

inline bool contains_word(std::string_view text, std::string_view word) {
  return find_word(text, word) != std::string_view::npos;
}

// Whether `holds` for the text around some mention of `name`, from one of ; { } to the next.
bool any_declaration_of(std::string_view name, std::string_view source, auto holds) {
  for (auto at = find_word(source, name); at != std::string_view::npos;) {
    const std::size_t start = source.find_last_of(";{}", at) + 1;
    const std::size_t end = source.find_first_of(";{}", at);
    if (holds(source.substr(start, end - start))) return true;
    at = find_word(source, name, end);
  }
  return false;
}

// Throws if `text` holds control characters.
void require_text(std::string_view text);

// The value of a decimal number that is all of `text`.
std::optional<std::int64_t> number_in(std::string_view text);

std::string_view trim(std::string_view text);

// What precedes and follows the first `mark`. Without one, all of `text` precedes it.
std::string_view before(std::string_view text, std::string_view mark);
std::string_view after(std::string_view text, std::string_view mark);

// The size of the string literal, or of the brackets with their contents, that `text` starts with.
std::size_t group_size(std::string_view text);

// The parts between the commas that no bracket or string encloses, trimmed.
std::vector<std::string_view> split_at_commas(std::string_view text);

// Each of these removes what it returns from the front of `text`.
std::string_view take(std::string_view& text, std::size_t size);
std::string_view take_line(std::string_view& text);
std::string_view take_until_blank(std::string_view& text);
int take_number(std::string_view& text);
std::string take_string_literal(std::string_view& text);

// Removes `prefix`, if `text` starts with it.
inline bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline std::string_view after_prefix(std::string_view text, std::string_view prefix) {
  skip(text, prefix);
  return text;
}

inline std::string in_quotes(std::string_view text) { return "'" + std::string(text) + "'"; }

std::size_t count_of(std::string_view part, std::string_view text);

// Each gives 16 hexadecimal digits.
std::string digest_of(std::string_view text);
std::string hex_of_number(std::uint64_t number);

std::string hex_of(char byte);

// `1 file`, `2 files`.
std::string counted(std::size_t count, std::string_view noun);

}  // namespace hstdev::audit
