// In which order the analysis goes through a function, and where it keeps the variables.

#ifndef HSTDEV_AUDIT_FLOW_IR_CONTROL_FLOW_HPP
#define HSTDEV_AUDIT_FLOW_IR_CONTROL_FLOW_HPP

#include <cstddef>
#include <optional>
#include <vector>

#include "flow/ir/ir.hpp"

namespace hstdev::audit {

// The analysis follows an exception only if the function catches it and goes on.
struct control_flow {
  struct block_facts {
    std::size_t position = 0;
    std::optional<std::size_t> handler;
    bool starts_loop = false;
    bool tests_loop = false;          // it decides whether the loop goes on
    std::optional<std::size_t> body;  // that follows a start which is its loop's test
    // The starts of the loops that end here, the innermost first.
    std::vector<std::size_t> ends_loops;
    // The variables that the loop which starts here counts with.
    std::vector<std::size_t> counters;
  };

  control_flow(const ir::code& function, side runs_on);

  std::vector<std::size_t> order;  // a block comes after those that lead to it, but for loops
  std::vector<block_facts> blocks;

  // For each variable. Any other is set once, and before it is read.
  std::vector<bool> is_in_memory;

  // GCC has a class that it cannot copy returned through this pointer, which it does not declare.
  std::optional<std::size_t> result_slot;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_IR_CONTROL_FLOW_HPP
