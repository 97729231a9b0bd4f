// Whether a function is sure to come to a wrong access, or a flag may lead it round that.
//
// A function that serves both sides is often given an address for the one while the code for the
// other stands in it. So a branch that the trace cannot decide has to lead to the access either
// way, unless it only asks whether there is work: for this thread, in this loop, or for this size.

#ifndef HSTDEV_AUDIT_FLOW_CERTAINTY_HPP
#define HSTDEV_AUDIT_FLOW_CERTAINTY_HPP

#include <span>
#include <vector>

#include "flow/schedule.hpp"
#include "flow/value.hpp"

namespace hstdev::audit {

// What a trace has made of a block's selector.
struct decision {
  value::kind is = value::kind::unset;  // if the block has not run to its end
  std::int64_t number = 0;

  bool allows(const block& from, const edge& next) const {
    return is != value::kind::unset && !next.is_exceptional &&
           (is != value::kind::number || from.takes(next, number));
  }
};

// `faulty` and `decisions` have an entry for each block.
bool is_unavoidable(std::vector<bool> faulty, const function_body& body, const schedule& plan,
                    std::span<const decision> decisions);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_CERTAINTY_HPP
