// Puts each use of a pointer to the checks, and hands those that they object to up the stack.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_USES_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_USES_HPP

#include <string_view>
#include <vector>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// `given_to` is the function of CUDA's that uses it.
void check_use(context& run, const value& pointer, access how, std::string_view given_to = {});

// Code that is not analysed may use it, and so does rightly.
void note_right_use(context& run, object_id id);

// Whether that has happened to the misused object, in the same manner, between those ticks.
bool is_rightly_used(context& run, const misuse& found, tick from, tick to);

// Those of a call that has ended which no flag in it leads round.
std::vector<misuse> unavoidable_misuses(context& run, frame_state& ended);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_USES_HPP
