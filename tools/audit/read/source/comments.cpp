#include "read/source/comments.hpp"

#include <cstring>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view allow_keyword = "hstdev-allow";

struct source_line {
  std::string code;
  std::vector<std::string_view> comments;  // those that start on it, up to its end
};

// Of the comment, literal or word that `text` starts with. Otherwise 1.
std::size_t lexeme_size(std::string_view text) {
  const auto through = [&](std::string_view end, std::size_t from) {
    const std::size_t at = text.find(end, from);
    return at == std::string_view::npos ? text.size() : at + end.size();
  };
  if (text.starts_with("//")) return before(text, "\n").size();
  if (text.starts_with("/*")) return through("*/", 2);
  std::size_t size = 0;
  if (text.starts_with('"') || text.starts_with('\'')) {
    for (size = 1; size < text.size() && text[size] != text.front() && text[size] != '\n';) {
      size += text[size] == '\\' ? 2U : 1U;
    }
    return size + 1;
  }
  while (size < text.size() &&
         (is_word_character(text[size]) || (is_digit(text.front()) && text[size] == '\''))) {
    ++size;
  }
  if (is_one_of(text.substr(0, size), {"R", "LR", "uR", "UR", "u8R"}) &&
      text.substr(size).starts_with('"')) {
    return through(')' + std::string(before(text.substr(size + 1), "(")) + '"', size);
  }
  return std::max<std::size_t>(size, 1);
}

std::vector<source_line> source_lines(std::string_view text) {
  std::vector<source_line> lines(1);
  while (!text.empty()) {
    const std::string_view lexeme = take(text, lexeme_size(text));
    const bool is_comment = starts_with_one_of(lexeme, {"//", "/*"});
    if (is_comment) lines.back().comments.push_back(before(before(lexeme.substr(2), "\n"), "*/"));
    for (const char c : lexeme) {
      std::string& code = lines.back().code;
      if (c == '\n') {
        lines.emplace_back();
      } else if (!is_comment && !is_space(c)) {
        code += c;
      } else if (!code.empty() && !code.ends_with(' ')) {
        code += ' ';
      }
    }
  }
  return lines;
}

}  // namespace

std::vector<suppression> suppressions_in(std::string_view source, const std::string& file,
                                         const std::vector<std::string_view>& checks) {
  // Each hit of a cache searches all its sources, and this is several times as fast as find().
  if (::memmem(source.data(), source.size(), allow_keyword.data(), allow_keyword.size()) == nullptr)
    return {};
  const std::vector<source_line> lines = source_lines(source);
  // In a macro, a comment on its own has a backslash after it.
  const auto has_code = [](const source_line& line) {
    return !is_one_of(trim(line.code), {"", "\\"});
  };
  std::vector<suppression> found;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const auto number = [&](auto at) { return static_cast<int>(at - lines.begin()) + 1; };
    for (std::string_view comment : line->comments) {
      take(comment, comment.find_first_not_of("/*! \t"));
      if (!skip(comment, allow_keyword) || !trim(comment).starts_with('(')) continue;
      std::string_view names = before(after(comment, "("), ")");
      if (std::string_view reason = after(comment, ")");
          trim(names).empty() || !skip(reason, ":") || trim(reason).empty()) {
        throw bad_input(file, number(line), "the comment must read hstdev-allow(NAME): reason");
      }
      for (; !names.empty(); names = after(names, ",")) {
        const std::string_view name = trim(before(names, ","));
        if (std::ranges::find(checks, name) == checks.end()) {
          throw bad_input(file, number(line),
                          "hstdev-allow names " + in_quotes(name) +
                              ", which is no check; hstdev-audit --list-checks names them");
        }
        found.push_back({{file, number(line)},
                         number(std::find_if(line, lines.end(), has_code)),
                         std::string(name)});
      }
    }
  }
  return found;
}

std::vector<std::string> code_by_line(std::string_view source) {
  std::vector<std::string> code;
  for (const source_line& each : source_lines(source)) code.emplace_back(trim(each.code));
  return code;
}

}  // namespace hstdev::audit
