// From the bodies of one side to its call graph.

#pragma once

#include "model/symbol.hpp"

namespace hstdev::audit {

// Adds to each symbol the references that its body makes, but for those that a constant rules out.
void find_references(side_code& code);

// `roots`, and all that they refer to at any depth.
std::vector<const symbol*> reachable_symbols(const std::vector<const symbol*>& roots);

}  // namespace hstdev::audit
