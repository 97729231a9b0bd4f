// The arithmetic of transform's kernels, which needs no GPU to be wrong.

#include <sanitizer/asan_interface.h>
#include <hstdev/detail/transform/kernel/choice.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <typeinfo>

#include "support/memory.hpp"

using hstdev::detail::usual_block;

// Runs every thread of the grid that a launch would have, the idle ones too.
struct simulated_gpu : hstdev::detail::host_side {
  std::size_t enough_threads;

  static void require() {}

  template <class Plan, class F, class... Operands>
  void run(const Plan& plan, F& f, const Operands&... operands) const {
    const auto run_grid = [&](auto kernel) {
      for (std::size_t block = 0; block * usual_block < kernel.threads(); ++block) {
        run_block(block, kernel, f, operands...);
      }
    };
    hstdev::detail::choose_kernel(run_grid, enough_threads, plan, operands...);
  }

  template <class Kernel, class F, class Out, class... In>
  static void run_block(std::size_t block, const Kernel& kernel, F& f, const Out& out,
                        const In&... in) {
    if constexpr (requires { typename Kernel::square; }) {
      typename Kernel::template tiles<In...> tiles{};
      const auto square = kernel.square_of(block);
      for (unsigned t = 0; t < usual_block; ++t) Kernel::fill(square, t, tiles, in...);
      for (unsigned t = 0; t < usual_block; ++t) Kernel::run(square, t, tiles, f, out);
    } else {
      for (unsigned t = 0; t < usual_block; ++t) kernel.run(block * usual_block + t, f, out, in...);
    }
  }
};

template <>
struct memory<simulated_gpu> : memory<cpu> {
  // The allocation ends with the view, and this forbids what lies before it, in steps of 8 bytes.
  static void forbid(std::byte* first, std::size_t size) { ASAN_POISON_MEMORY_REGION(first, size); }

  template <class Out, class F, class... In>
  static void transform(std::size_t enough_threads, const Out& out, F f, const In&... in) {
    hstdev::detail::run_transform(simulated_gpu{{}, enough_threads}, out, f, in...);
  }
};

#define TRIAL_SIDES std::tuple<simulated_gpu>
#include "runtime/unit/transform_properties.cpp"  // NOLINT(bugprone-suspicious-include)

namespace {

template <class Out, class... In>
std::string kernel_for(const Out& out, const In&... in) {
  const hstdev::detail::loop_plan<Out, In...> plan(out, in...);
  std::string name;
  hstdev::detail::choose_kernel(
      [&](auto kernel) { name = typeid(kernel).name(); }, hstdev::detail::threads_to_fill_a_gpu,
      plan, plan.template operand<float>(out), plan.template operand<const float>(in)...);
  return name;
}

}  // namespace

TEST_CASE("each layout gets the kernel that is made for it") {
  using Catch::Matchers::ContainsSubstring;
  constexpr std::ptrdiff_t n = 2048;
  std::vector<float> values(2 * n * n);
  const auto view = [&](std::size_t rows, std::ptrdiff_t down, std::ptrdiff_t across) {
    using matrix = hstdev::host_view<float, 2, layout_relaxed>;
    return matrix(values.data(), {shape<2>(rows, n), {down, across}});
  };
  const auto out = view(n, n, 1);
  CHECK_THAT(kernel_for(out, out), ContainsSubstring("by_pack"));
  CHECK_THAT(kernel_for(out, view(n, n + 1, 1)), ContainsSubstring("by_pack"));
  CHECK_THAT(kernel_for(out, view(n, 0, 1), view(n, 1, 0)), ContainsSubstring("by_pack"));
  CHECK_THAT(kernel_for(out, out, view(n, 1, n)), ContainsSubstring("by_tile"));
  CHECK_THAT(kernel_for(out, view(n, 2 * n, 2)), ContainsSubstring("by_batch"));
  const auto too_many = view(hstdev::detail::divisor::limit / n, 2 * n, 2);
  CHECK_THAT(kernel_for(too_many, too_many), ContainsSubstring("by_element"));
  CHECK_THAT(kernel_for(view(16, n, 1), view(16, n, 1)), ContainsSubstring("by_element"));
}

TEST_CASE("a divisor is exact up to its limit") {
  using hstdev::detail::divisor;
  constexpr auto largest = static_cast<unsigned>(divisor::limit - 1);
  trial::random_engine random(Catch::getSeed());
  for (unsigned bits = 0; bits < 31; ++bits) {
    const unsigned power = 1U << bits;
    const auto any = static_cast<unsigned>(power + trial::below(random, power));
    for (const unsigned value : {power, power + 1, any, power + (power - 1)}) {
      const unsigned multiple = largest / value * value;
      for (const unsigned dividend : {0U, value - 1, value, multiple - 1, multiple, largest}) {
        CAPTURE(dividend, value);
        CHECK(divisor(value).quotient(dividend) == dividend / value);
      }
    }
  }
}
