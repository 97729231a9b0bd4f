// What arithmetic and comparisons make of values.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_OPERATIONS_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_OPERATIONS_HPP

#include <span>

#include "flow/domain/memory.hpp"

namespace hstdev::audit {

value converted(value given);
value negated(memory& heap, const value& given);
value masked(memory& heap, const value& a, const value& b);
value computed(memory& heap, std::span<const value> given);
value compared(memory& heap, operation how, const value& a, const value& b,
               bool tests_size = false);
// As an argument, a result or a member in code of the program.
value handed_on(const value& given);

value chosen(memory& heap, const value& condition, const value& if_true, const value& if_false);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_OPERATIONS_HPP
