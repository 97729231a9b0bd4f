// Finds what the body of a device function refers to.

#ifndef HSTDEV_AUDIT_FUNCTION_BODY_HPP
#define HSTDEV_AUDIT_FUNCTION_BODY_HPP

#include <string_view>
#include <unordered_set>
#include <vector>

#include "c_lexer.hpp"

namespace hstdev::audit {

using names = std::unordered_set<std::string_view>;

struct mention {
  const token* name;
  bool is_called;
};

// The names in `body` other than types, members and `locals`, which start as the parameters. Code
// that a constant rules out is left out, as nvcc leaves it out even under -G: it is how a template
// chooses a side before C++17.
std::vector<mention> mentions_in(tokens body, names locals, const names& types);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FUNCTION_BODY_HPP
