// How seriously each check is taken.

#ifndef HSTDEV_AUDIT_OUTPUT_LEVELS_HPP
#define HSTDEV_AUDIT_OUTPUT_LEVELS_HPP

#include <string>
#include <string_view>
#include <vector>

#include "checks/check.hpp"

namespace hstdev::audit {

class levels {
 public:
  // For each check that the shell pattern matches. Throws std::invalid_argument if there is none.
  void set(const std::string& pattern, level to);

  // But `unjudged`: a survey must not pass for complete when it is not.
  void turn_errors_into_warnings();

  level of(std::string_view name) const;
  std::vector<const check*> enabled() const;

  // What these options make of a level that earlier ones have given.
  level applied_to(std::string_view name, level earlier) const;

 private:
  struct rule {
    std::string pattern;
    level to;
    bool only_lowers;
  };

  std::vector<rule> rules_;
};

std::string_view name_of(level given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_OUTPUT_LEVELS_HPP
