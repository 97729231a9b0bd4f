#include "text.hpp"

#include <charconv>
#include <fstream>

namespace hstdev::audit {

namespace {
constexpr std::string_view blanks = " \t\r";

std::string_view take_until(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}
}  // namespace

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_line(std::string_view& text) { return take_until(text, text.find('\n')); }

std::string_view take_until_blank(std::string_view& text) {
  text = trim(text);
  return take_until(text, text.find_first_of(blanks));
}

int take_number(std::string_view& text) {
  const std::string_view digits = take_until_blank(text);
  int number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{}) {
    throw unreadable("'" + std::string(digits) + "' is no number");
  }
  return number;
}

// Preprocessors and compilers write other bytes in a file's name as octal escapes.
std::string take_string_literal(std::string_view& text) {
  text = trim(text);
  if (!text.starts_with('"')) throw unreadable("a string is missing");
  std::string value;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"') {
      text.remove_prefix(i + 1);
      return value;
    }
    const bool is_escaped = text[i] == '\\' && i + 1 < text.size();
    if (is_escaped) ++i;
    if (const std::string_view octal = text.substr(i, 3); is_escaped && is_digit(octal[0])) {
      unsigned char byte = 0;
      const char* end = std::from_chars(octal.data(), octal.data() + octal.size(), byte, 8).ptr;
      i += static_cast<std::size_t>(std::max(end - octal.data() - 1, std::ptrdiff_t{0}));
      value += static_cast<char>(byte);
    } else {
      value += text[i];
    }
  }
  throw unreadable("a string does not end");
}

std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

std::size_t replace_all(std::string& text, std::string_view part, std::string_view replacement) {
  std::string result;
  std::size_t count = 0;
  std::size_t done = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, done), ++count) {
    result.append(text, done, at - done).append(replacement);
    done = at + part.size();
  }
  if (count > 0) text = std::move(result.append(text, done));
  return count;
}

std::string read_file(const std::filesystem::path& file) {
  std::string text(std::filesystem::file_size(file), '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(text.data(), static_cast<std::streamsize>(text.size()))) {
    throw std::runtime_error("cannot read " + file.string());
  }
  return text;
}

void write_file(const std::filesystem::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << text << std::flush)) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace hstdev::audit
