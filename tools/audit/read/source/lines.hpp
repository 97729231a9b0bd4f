// The lines of a preprocessed file, each with its place.

#ifndef HSTDEV_AUDIT_READ_SOURCE_LINES_HPP
#define HSTDEV_AUDIT_READ_SOURCE_LINES_HPP

#include <string_view>

#include "model/places.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

// Calls `visit` with each line and its place, but for line markers and the lines of the toolkit and
// the C++ library.
void for_each_line(std::string_view text, source_files& files, auto visit) {
  for (place where; !text.empty();) {
    std::string_view line = take_line(text);
    if (line.size() > 2 && line.starts_with("# ") && is_digit(line[2])) {
      take(line, 2);
      where.line = take_number(line);
      if (line = trim(line); !line.empty()) where.file = files.find(take_string_literal(line));
      continue;
    }
    if (where.file != nullptr && where.file->from != origin::standard) visit(line, where);
    ++where.line;
  }
}

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_SOURCE_LINES_HPP
