// In which order the analysis goes through a function, and where it keeps the variables.

#pragma once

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
    std::optional<std::size_t> body;  // the loop's body, if this block is its header and its test
    // The starts of the loops that end here, the innermost first.
    std::vector<std::size_t> ends_loops;
    // The variables that the loop which starts here counts with.
    std::vector<std::size_t> counters;
  };

  control_flow(const ir::code& function, side runs_on);

  std::vector<std::size_t> order;  // a block comes after those that lead to it, but for loops
  std::vector<block_facts> blocks;

  // For each variable, whether it needs a memory cell. The others are set once, before they are
  // read.
  std::vector<bool> is_in_memory;

  // GCC returns a class that it cannot copy through this pointer, which its dump does not declare.
  std::optional<std::size_t> result_slot;
};

}  // namespace hstdev::audit
