// What is sure of a function's values without running it, and so which of its blocks can run.

#ifndef HSTDEV_AUDIT_MODEL_CONSTANTS_HPP
#define HSTDEV_AUDIT_MODEL_CONSTANTS_HPP

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

// The readers do not agree on a negative number's sign, and only these mean the same in every type.
inline constexpr std::int64_t largest_in_any_type = 127;

bool holds(operation comparison, std::int64_t a, std::int64_t b);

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

// Follows constants through comparisons, branches and calls: it is how code chooses a side without
// `if constexpr`, and a compiler folds such a choice only when it optimises.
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

#endif  // HSTDEV_AUDIT_MODEL_CONSTANTS_HPP
