// Shows each use of a pointer to the checks, and propagates the misuses up the call stack.

#pragma once

#include <string_view>
#include <vector>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// `given_to` is the function of CUDA's that uses it.
void check_use(context& run, const value& pointer, access how, std::string_view given_to = {});

// Records a correct use. Unknown code is assumed to use memory correctly.
void note_correct_use(context& run, object_id id);

// Whether the misused object was used correctly, in the same manner, between those times.
bool is_correctly_used(context& run, const misuse& found, tick from, tick to);

// The misuses of a call that has ended, without those that a flag in it can avoid.
std::vector<misuse> unavoidable_misuses(context& run, frame_state& ended);

}  // namespace hstdev::audit
