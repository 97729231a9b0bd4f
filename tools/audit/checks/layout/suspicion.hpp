// Which of the types that cross may differ. To be sure takes a second compile of the host's code,
// which most files are spared in this way.

#ifndef HSTDEV_AUDIT_CHECKS_LAYOUT_SUSPICION_HPP
#define HSTDEV_AUDIT_CHECKS_LAYOUT_SUSPICION_HPP

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "checks/evidence.hpp"
#include "read/source/pass_dependence.hpp"

namespace hstdev::audit {

class layout_suspicion {
 public:
  layout_suspicion(inquiry& ask, std::size_t pass);

  // Of a kernel's parameters, or of a variable.
  bool falls_on(const symbol& crossing);

  // The captures of a closure, in the host's order.
  std::vector<std::string_view> capture_order(const type& closure);

 private:
  bool falls_on(const type* crossing, std::set<const type*>& seen);

  inquiry& ask_;
  pass_dependence depends_;
  std::set<place> shares_addresses_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_LAYOUT_SUSPICION_HPP
