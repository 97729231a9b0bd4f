// Matches nvcc's warnings with the call graph. A warning knows that a function has a wrong call,
// but not whether a kernel reaches it. The audit knows that, but not every callee.

#pragma once

#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "checks/reach.hpp"
#include "model/call_warning.hpp"

namespace hstdev::audit {

class warning_matcher {
 public:
  // `warnings` must outlive it.
  warning_matcher(const std::vector<call_warning>& warnings, source_files& files);

  // Adds the wrong calls that `device` does not show: virtual ones, and those of a C function with
  // the name of a built-in. `preprocessed` is its source.
  void add_calls(side_code& device, std::string_view preprocessed) const;

  // Sets the flag of each warning that may be about one of `calls`.
  void mark(const std::vector<frame>& calls, std::vector<bool>& flags) const;

 private:
  using words = std::vector<std::string_view>;

  // The warnings about one call in the source, one for each instance of its template.
  struct warned_call {
    std::string_view callee;
    std::vector<std::size_t> warnings;
    std::set<words> instances;
  };
  using warned_calls = std::multimap<place, warned_call>;

  std::pair<warned_calls::const_iterator, warned_calls::const_iterator> within(
      const symbol& function) const;

  warned_calls calls_;
};

}  // namespace hstdev::audit
