// Which calls the analysis follows, and what the others do.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_CALLS_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_CALLS_HPP

#include <optional>
#include <string_view>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// The result is empty if the call does not return.
std::optional<value> call(context& run, const definition& callee, argument_list given);
std::optional<value> call_through(context& run, const value& callee, argument_list given);

enum class unseen : unsigned char {
  library,  // of C or C++: it changes only what it is given
  foreign,  // it may do anything
};

value call_unseen(context& run, argument_list given, unseen code);

// The program may have pinned it.
void note_registration(context& run, const value& pointer);

// `pointer` is to an object of that class.
void note_class(context& run, const value& pointer, std::string_view class_name);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_CALLS_HPP
