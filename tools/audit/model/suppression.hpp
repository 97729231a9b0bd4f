// What a comment `// hstdev-allow(NAME): reason` says.

#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/finding.hpp"

namespace hstdev::audit {

struct suppression {
  location where;  // of the comment
  int line = 0;    // the line that it covers: its own, or the next with code
  std::string check;
  bool is_used = false;

  friend auto fields_of(suppression& it) {
    return std::tie(it.where, it.line, it.check, it.is_used);
  }
};

// Whether one of them covers that line for that check. Marks each that does as used.
inline bool use_suppression(std::vector<suppression>& all, std::string_view check,
                            const location& at) {
  bool is_covered = false;
  for (suppression& each : all) {
    if (each.line == at.line && each.check == check && each.where.file == at.file) {
      is_covered = each.is_used = true;
    }
  }
  return is_covered;
}

}  // namespace hstdev::audit
