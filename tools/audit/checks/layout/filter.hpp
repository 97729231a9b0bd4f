// A quick filter for the types whose layout may differ. The exact answer takes a second compile of
// the host's code, which this spares most files.

#pragma once

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "checks/check_context.hpp"
#include "read/source/pass_dependence.hpp"

namespace hstdev::audit {

class layout_filter {
 public:
  layout_filter(source_queries& ask, std::size_t pass);

  // Whether the layout of a kernel's parameters, or of a variable, may differ.
  bool may_differ(const symbol& crossing);

  // The captures of a closure, in the host's order.
  std::vector<std::string_view> capture_order(const type& closure);

 private:
  bool may_differ(const type* crossing, std::set<const type*>& seen);

  source_queries& ask_;
  pass_dependence depends_;
  std::set<place> shares_addresses_;
};

}  // namespace hstdev::audit
