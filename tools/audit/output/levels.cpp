#include "output/levels.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool matches_check(const std::string& pattern, std::string_view name) {
  return ::fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
}

}  // namespace

void levels::set(const std::string& pattern, level to) {
  if (std::ranges::none_of(all_checks,
                           [&](const check* each) { return matches_check(pattern, each->name); })) {
    throw std::invalid_argument("no check matches " + in_quotes(pattern) +
                                "; --list-checks names them");
  }
  rules_.push_back({pattern, to, false});
}

void levels::turn_errors_into_warnings() {
  for (const check* each : all_checks) {
    if (each != &unjudged_check) rules_.push_back({std::string(each->name), level::warning, true});
  }
}

level levels::of(std::string_view name) const {
  const auto found = std::ranges::find(all_checks, name, &check::name);
  if (found == all_checks.end()) throw std::logic_error("there is no check " + std::string(name));
  return applied_to(name, (*found)->by_default);
}

level levels::applied_to(std::string_view name, level earlier) const {
  for (const rule& each : rules_) {
    if (matches_check(each.pattern, name))
      earlier = each.only_lowers ? std::min(earlier, each.to) : each.to;
  }
  return earlier;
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
