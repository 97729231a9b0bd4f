// What a comment `// hstdev-allow(NAME): reason` says.

#ifndef HSTDEV_AUDIT_MODEL_ALLOWANCE_HPP
#define HSTDEV_AUDIT_MODEL_ALLOWANCE_HPP

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/finding.hpp"

namespace hstdev::audit {

struct allowance {
  location where;  // of the comment
  int line = 0;    // the one that it speaks of: its own, or the next with code
  std::string check;
  bool is_used = false;

  friend auto fields_of(allowance& it) { return std::tie(it.where, it.line, it.check, it.is_used); }
};

// Whether one of them covers that line for that check. Each that does is then used.
inline bool use_allowance(std::vector<allowance>& all, std::string_view check, const location& at) {
  bool is_covered = false;
  for (allowance& each : all) {
    if (each.line == at.line && each.check == check && each.where.file == at.file) {
      is_covered = each.is_used = true;
    }
  }
  return is_covered;
}

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_MODEL_ALLOWANCE_HPP
