// What arithmetic and comparisons make of values.

#pragma once

#include <span>

#include "flow/domain/memory.hpp"

namespace hstdev::audit {

value converted(value given);
value negated(memory& heap, const value& given);
value masked(memory& heap, const value& a, const value& b);
value computed(memory& heap, std::span<const value> given);
value compared(memory& heap, operation how, const value& a, const value& b,
               bool tests_size = false);
// The value as the user's code passes, returns or stores it: the result of a comparison becomes a
// flag.
value passed_on(const value& given);

value chosen(memory& heap, const value& condition, const value& if_true, const value& if_false);

}  // namespace hstdev::audit
