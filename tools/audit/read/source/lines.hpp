// The lines of a preprocessed file, each with its place.

#pragma once

#include <string_view>

#include "model/places.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

// If the line is a marker, sets `where` to the place of the next.
inline bool read_line_marker(std::string_view line, source_files& files, place& where) {
  if (!skip(line, "# ") || line.empty() || !is_digit(line.front())) return false;
  where.line = take_number(line);
  if (line = trim(line); !line.empty()) where.file = files.find(take_string_literal(line));
  return true;
}

// Calls `visit` with each line and its place, but for line markers and the lines of the toolkit and
// the C++ library.
void for_each_line(std::string_view text, source_files& files, auto visit) {
  for (place where; !text.empty();) {
    const std::string_view line = take_line(text);
    if (read_line_marker(line, files, where)) continue;
    if (where.file != nullptr && where.file->from != origin::standard) visit(line, where);
    ++where.line;
  }
}

// Calls it with each file that a marker names.
void for_each_file(std::string_view text, source_files& files, auto visit) {
  for (place where; !text.empty();) {
    if (read_line_marker(take_line(text), files, where) && where.file != nullptr)
      visit(*where.file);
  }
}

}  // namespace hstdev::audit
