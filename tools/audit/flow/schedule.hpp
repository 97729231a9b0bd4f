// In which order a trace goes through a function, and where it keeps the variables.

#ifndef HSTDEV_AUDIT_FLOW_SCHEDULE_HPP
#define HSTDEV_AUDIT_FLOW_SCHEDULE_HPP

#include <cstddef>
#include <optional>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

// A trace follows an exception only if the function catches it and goes on.
struct schedule {
  struct block_facts {
    std::size_t position = 0;
    std::optional<std::size_t> handler;
    bool starts_loop = false;
    bool tests_loop = false;  // it decides whether the loop goes on
    // The starts of the loops that end here, the innermost first.
    std::vector<std::size_t> ends_loops;
  };

  explicit schedule(const symbol& function);

  std::vector<std::size_t> order;  // a block comes after those that lead to it, but for loops
  std::vector<block_facts> blocks;

  // For each variable. Any other is set once, and before it is read.
  std::vector<bool> is_in_memory;

  // GCC has a class that it cannot copy returned through this pointer, which it does not declare.
  std::optional<std::size_t> result_slot;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_SCHEDULE_HPP
