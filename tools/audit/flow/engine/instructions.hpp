// What each instruction does.

#pragma once

#include "flow/engine/context.hpp"

namespace hstdev::audit {

value read_operand(context& run, ir::operand given);
void assign_variable(context& run, std::size_t variable, const value& given);

// Returns false if it is a call that does not return.
bool execute(context& run, const ir::instruction& step);

// Stores from the side that is running, without checking the pointer.
void store_through(context& run, const value& pointer, std::int64_t size, const value& stored,
                   storing how = storing::replaces);

}  // namespace hstdev::audit
