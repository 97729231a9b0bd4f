// What the source says, and the compilers' files do not.

#pragma once

#include <set>
#include <string_view>

#include "read/source/statements.hpp"

namespace hstdev::audit {

// The places of the classes that have a [[no_unique_address]] member.
std::set<place> classes_with_shared_addresses(const statements& all);

// Whether a class of that name, or one of its bases, has an operator new of its own.
bool has_operator_new(std::string_view name, const statements& all);

}  // namespace hstdev::audit
