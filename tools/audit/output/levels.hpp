// How seriously each check is taken.

#ifndef HSTDEV_AUDIT_OUTPUT_LEVELS_HPP
#define HSTDEV_AUDIT_OUTPUT_LEVELS_HPP

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "checks/check.hpp"

namespace hstdev::audit {

class levels {
 public:
  levels();

  // For each check that the shell pattern matches. Throws std::invalid_argument if there is none.
  void set(const std::string& pattern, level to);

  // But `unjudged`: a survey must not pass for complete when it is not.
  void turn_errors_into_warnings();

  level of(std::string_view name) const { return levels_.at(name); }
  std::vector<const check*> enabled() const;

 private:
  std::map<std::string_view, level> levels_;
};

std::string_view name_of(level given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_OUTPUT_LEVELS_HPP
