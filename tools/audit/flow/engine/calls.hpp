// Which calls the analysis steps into, and what it assumes of the others.

#pragma once

#include <optional>
#include <string_view>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// The result is empty if the call does not return.
std::optional<value> call(context& run, const definition& callee, argument_list given);
std::optional<value> call_through(context& run, const value& callee, argument_list given);

enum class unknown_code : unsigned char {
  library,  // the standard library: it changes only what it is given
  foreign,  // it may do anything
};

value call_unknown_code(context& run, argument_list given, unknown_code code);

// Records that the program may have pinned this memory.
void note_registration(context& run, const value& pointer);

// Records that an object of that class may be where a kernel can reach it, if `pointer` says so.
void note_class(context& run, const value& pointer, std::string_view class_name);

}  // namespace hstdev::audit
