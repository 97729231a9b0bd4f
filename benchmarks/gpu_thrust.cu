// Thrust over a view's iterators, against Thrust over plain pointers with a policy.

#include <hstdev/thrust.hpp>

#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include "gpu_duel.hpp"

namespace {

struct square {
  __host__ __device__ unsigned operator()(unsigned x) const { return x * x; }
};

// `algorithm(first, last, out, policy...)` writes its result to `out`.
template <class Algorithm>
void compare(const arena& memory, const char* what, Algorithm algorithm) {
  constexpr std::size_t size = gibibyte / sizeof(unsigned);
  const auto m = memory.filled_with<unsigned>();
  const hstdev::device_view in(m.a, size);
  const hstdev::device_view out(m.c, size);
  const job over_views = [&] { algorithm(in.begin(), in.end(), out.begin()); };
  const job over_pointers = [&] { algorithm(m.a, m.a + size, m.c, thrust::device); };
  memory.duel(what, "plain pointers", {over_views}, {over_pointers});
}

}  // namespace

int main() {
  if (report_missing_gpu()) return 1;
  const arena memory;
  arena::print_heading();
  compare(memory, "`reduce`", [](auto first, auto last, auto out, auto... policy) {
    thrust::fill_n(policy..., out, 1, thrust::reduce(policy..., first, last));
  });
  compare(memory, "`transform_reduce`", [](auto first, auto last, auto out, auto... policy) {
    const auto sum =
        thrust::transform_reduce(policy..., first, last, square{}, 0U, thrust::plus<>{});
    thrust::fill_n(policy..., out, 1, sum);
  });
  compare(memory, "`transform`", [](auto first, auto last, auto out, auto... policy) {
    thrust::transform(policy..., first, last, out, square{});
  });
  compare(memory, "`inclusive_scan`", [](auto first, auto last, auto out, auto... policy) {
    thrust::inclusive_scan(policy..., first, last, out);
  });
  compare(memory, "`copy`, then `sort`", [](auto first, auto last, auto out, auto... policy) {
    thrust::sort(policy..., out, thrust::copy(policy..., first, last, out));
  });
}
