#include "util/text.hpp"

#include <charconv>

namespace hstdev::audit {

namespace {
constexpr std::string_view blanks = " \t\r";

std::string_view take_through(std::string_view& text, std::size_t end) {
  const std::string_view taken = take(text, end);
  take(text, 1);
  return taken;
}

std::size_t string_size(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"') return i + 1;
    if (text[i] == '\\') ++i;
  }
  throw unreadable("a string does not end");
}
}  // namespace

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  auto at = text.find(word, from);
  for (; at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (end == text.size() || !is_word_character(text[end]))) {
      break;
    }
  }
  return at;
}

void require_text(std::string_view text) {
  const auto is_control = [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c);
  };
  if (std::ranges::any_of(text, is_control)) throw unreadable("it is no text");
}

std::optional<std::int64_t> number_in(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string_view trim(std::string_view text) {
  take(text, text.find_first_not_of(blanks));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

std::string_view after(std::string_view text, std::string_view mark) {
  take(text, text.find(mark));
  take(text, mark.size());
  return text;
}

std::size_t group_size(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size();) {
    const char c = text[i];
    i += c == '"' ? string_size(text.substr(i)) : 1;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth <= 0) return i;
  }
  throw unreadable("a bracket does not close");
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    std::size_t size = 0;
    while (size < text.size() && text[size] != ',') size += group_size(text.substr(size));
    parts.push_back(trim(take_through(text, size)));
  }
  return parts;
}

std::string_view take(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_line(std::string_view& text) { return take_through(text, text.find('\n')); }

std::string_view take_until_blank(std::string_view& text) {
  text = trim(text);
  return take_through(text, text.find_first_of(blanks));
}

int take_number(std::string_view& text) {
  text = trim(text);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || number < 0) throw unreadable("a number is missing");
  take(text, static_cast<std::size_t>(end - text.data()));
  return number;
}

// Preprocessors write other bytes in a file's name as octal escapes.
std::string take_string_literal(std::string_view& text) {
  text = trim(text);
  if (!text.starts_with('"')) throw unreadable("a string is missing");
  std::string_view spelling = take(text, string_size(text)).substr(1);
  std::string value;
  while (spelling.size() > 1) {
    if (const std::string_view octal = spelling.substr(1, 3);
        skip(spelling, "\\") && is_digit(octal[0])) {
      unsigned char byte = 0;
      const char* end = std::from_chars(octal.data(), octal.data() + octal.size(), byte, 8).ptr;
      take(spelling, static_cast<std::size_t>(end - octal.data()));
      value += static_cast<char>(byte);
    } else {
      value += take(spelling, 1);
    }
  }
  return value;
}

std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

std::string digest_of(std::string_view text) {
  // FNV-1a. Fingerprints depend on it, and so it cannot change.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hex_of_number(hash);
}

std::string hex_of_number(std::uint64_t number) {
  std::string digits;
  for (int shift = 56; shift >= 0; shift -= 8) digits += hex_of(static_cast<char>(number >> shift));
  return digits;
}

std::string hex_of(char byte) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  return {digits[static_cast<unsigned char>(byte) / 16],
          digits[static_cast<unsigned char>(byte) % 16]};
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace hstdev::audit
