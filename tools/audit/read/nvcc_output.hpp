// Picks nvcc's warnings about calls of host functions out of what a compile prints.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/call_warning.hpp"

namespace hstdev::audit {

class nvcc_output {
 public:
  // `hides_remarks` is for a compile that shows remarks only because the audit has asked for them.
  nvcc_output(std::string_view text, bool hides_remarks);

  const std::vector<call_warning>& warnings() const { return warnings_; }

  // All of the output, but of those warnings only each for which `is_shown` holds.
  std::string text(const std::vector<bool>& is_shown) const;
  std::string warnings_alone(const std::vector<bool>& is_shown) const;

 private:
  enum class kind : unsigned char { other, diagnostic, hint, hidden, call_warning };

  struct part {
    std::string text;
    kind is;
    std::size_t index = 0;  // of a call_warning
  };

  std::vector<part> parts_;
  std::vector<call_warning> warnings_;
};

}  // namespace hstdev::audit
