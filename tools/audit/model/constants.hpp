// Constant propagation, and so which of a function's blocks can run.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

// Whether the comparison holds, for numbers whose type and sign are known.
bool holds(operation comparison, std::int64_t a, std::int64_t b);

// The result of a conversion, a negation or a comparison of constants, if it is the same whatever
// their types are. The compilers' files do not always give those.
std::optional<std::int64_t> folded(operation does, std::int64_t a, std::int64_t b = 0);

struct known_values {
  // For each variable: a number, an address within one symbol, or unknown. It holds throughout.
  std::vector<std::optional<operand>> variables;
  std::vector<bool> can_run;  // for each block
  std::optional<operand> result;

  operand of(operand given) const {
    if (given.is == operand::kind::variable) return variables[given.index()].value_or(operand{});
    return given.is == operand::kind::variable_address ? operand{} : given;
  }
};

// Propagates constants through comparisons, branches and calls. Code without `if constexpr` chooses
// a side that way, and a compiler folds such a choice only when it optimises.
class constant_finder {
 public:
  known_values in(const symbol& function, const std::vector<operand>& arguments = {});

  // A number, or unknown.
  operand result_of(const symbol& function, std::vector<operand> arguments);

 private:
  using numbers = std::vector<std::optional<std::int64_t>>;

  std::map<std::pair<const symbol*, numbers>, operand> results_;
  int depth_ = 0;
};

}  // namespace hstdev::audit
