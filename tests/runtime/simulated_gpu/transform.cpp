// The index and shift arithmetic of transform's kernel, which needs no GPU to be wrong.

#include <sanitizer/asan_interface.h>
#include <hstdev/detail/transform/thread.hpp>

#include "support/memory.hpp"

// Runs every thread of the grid that a launch would have, the idle ones too.
struct simulated_gpu : hstdev::detail::host_side {
  static void require() {}

  template <class Loops, class F, class... Operands>
  void run(const Loops& loops, F& f, const Operands&... operands) const {
    const auto run_grid = [&](auto split) {
      const auto [grid, block] = hstdev::detail::shape_of(split);
      for (std::size_t thread = 0; thread < std::size_t{grid} * block; ++thread) {
        hstdev::detail::run_thread(thread, split, f, operands...);
      }
    };
    hstdev::detail::with_work_split(run_grid, loops, operands...);
  }
};

template <>
struct memory<simulated_gpu> : memory<cpu> {
  // The allocation ends with the view, and this forbids what lies before it, in steps of 8 bytes.
  static void forbid(std::byte* first, std::size_t size) { ASAN_POISON_MEMORY_REGION(first, size); }

  template <class Out, class F, class... In>
  static void transform(const Out& out, F f, const In&... in) {
    hstdev::detail::run_transform(simulated_gpu{}, out, f, in...);
  }
};

#define TRIAL_SIDES std::tuple<simulated_gpu>
#include "runtime/unit/transform_properties.cpp"  // NOLINT(bugprone-suspicious-include)
