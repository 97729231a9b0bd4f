// Tells two instances of a template apart, by their mangled names.

#pragma once

#include <cstddef>
#include <string>

namespace hstdev::audit {

// Where two instances of a template first differ.
struct argument_difference {
  struct instance {
    std::string name;       // short, but with the place of the difference
    std::string arguments;  // those that differ there, such as `24, 24`; empty if that is not known
  };

  instance first;
  instance second;
  std::size_t common_start = 0;
  bool is_in_numbers = false;
};

argument_difference difference_of(const std::string& first, const std::string& second);

}  // namespace hstdev::audit
