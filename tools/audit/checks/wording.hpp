// The words that several checks have in common.

#ifndef HSTDEV_AUDIT_CHECKS_WORDING_HPP
#define HSTDEV_AUDIT_CHECKS_WORDING_HPP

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

// It stands where the address is handed on, with notes on where that is from and where it is used.
finding finding_of(const misuse& found, std::string message, std::string_view fix);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_WORDING_HPP
