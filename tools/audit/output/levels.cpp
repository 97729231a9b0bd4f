#include "output/levels.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "util/text.hpp"

namespace hstdev::audit {

levels::levels() {
  for (const check* each : all_checks) levels_[each->name] = each->by_default;
}

void levels::set(const std::string& pattern, level to) {
  bool has_matched = false;
  for (auto& [name, current] : levels_) {
    if (::fnmatch(pattern.c_str(), std::string(name).c_str(), 0) != 0) continue;
    current = to;
    has_matched = true;
  }
  if (!has_matched) {
    throw std::invalid_argument("no check matches " + in_quotes(pattern) +
                                "; --list-checks names them");
  }
}

void levels::turn_errors_into_warnings() {
  for (auto& [name, current] : levels_) {
    if (name != unjudged_check.name) current = std::min(current, level::warning);
  }
}

std::vector<const check*> levels::enabled() const {
  std::vector<const check*> checks;
  std::ranges::copy_if(all_checks, std::back_inserter(checks),
                       [&](const check* each) { return of(each->name) != level::off; });
  return checks;
}

std::string_view name_of(level given) {
  return given == level::error ? "error" : given == level::warning ? "warning" : "off";
}

}  // namespace hstdev::audit
