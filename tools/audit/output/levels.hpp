// How seriously each check is taken.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/check.hpp"

namespace hstdev::audit {

class levels {
 public:
  // For each check that the shell pattern matches. Throws std::invalid_argument if there is none.
  void set(const std::string& pattern, level to);

  // Except `unjudged`: an incomplete run must not look complete.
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
