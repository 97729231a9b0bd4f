// Text, and the error for text that is not what the audit knows.

#ifndef HSTDEV_AUDIT_TEXT_HPP
#define HSTDEV_AUDIT_TEXT_HPP

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hstdev::audit {

// nvcc's files are undocumented, so whatever the audit does not understand stops it.
struct unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool starts_with_one_of(std::string_view word,
                               std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return word.starts_with(prefix); });
}

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_control_character(char c) {
  return static_cast<unsigned char>(c) < ' ' && !is_space(c);
}

// Bytes from 128 on are parts of UTF-8 letters.
inline bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 128;
}

std::string_view trim(std::string_view text);

// Each of these removes what it returns from the front of `text`.
std::string_view take_line(std::string_view& text);
std::string_view take_until_blank(std::string_view& text);
int take_number(std::string_view& text);
std::string take_string_literal(std::string_view& text);

std::size_t count_of(std::string_view part, std::string_view text);

// Returns the number of replacements.
std::size_t replace_all(std::string& text, std::string_view part, std::string_view replacement);

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view text);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_TEXT_HPP
