// The words that several checks have in common.

#pragma once

#include <string>
#include <string_view>

#include "flow/pointer_use.hpp"
#include "model/finding.hpp"

namespace hstdev::audit {

// `'f(int)'`, or `kernel 'k(int)'`.
std::string described(const symbol& function);
std::string described(const definition& function);

// `kernel 'k(int)'` or `host code`.
std::string user_of(const misuse& found);

// ` through 'p'`, if that is known.
std::string through(const misuse& found);

// `reads`, `writes` or `frees`.
std::string verb_of(const misuse& found);

// The finding stands at the outermost line that passes the address on. Notes give its origin and
// its use.
finding finding_of(const misuse& found, std::string message, std::string_view fix);

}  // namespace hstdev::audit
