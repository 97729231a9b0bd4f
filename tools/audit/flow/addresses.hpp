// Joins which pointers each side follows with where they have come from.

#ifndef HSTDEV_AUDIT_FLOW_ADDRESSES_HPP
#define HSTDEV_AUDIT_FLOW_ADDRESSES_HPP

#include <vector>

#include "flow/misuse.hpp"
#include "flow/survey.hpp"

namespace hstdev::audit {

struct address_report {
  std::vector<misuse> misuses;  // the shortest chains first
  lessons learnt;
  std::vector<const symbol*> given_up;  // functions that the budget did not suffice for
};

// Traces each host function among `reached` that leads to a launch or to device memory.
address_report trace_addresses(const program& whole, const std::vector<const symbol*>& reached);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ADDRESSES_HPP
