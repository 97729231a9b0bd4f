// Faults inside a library's kernel lead back to the user's line, and fit on a screen.

#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cuda/std/functional>
#include <hstdev/transform.hpp>

#include "support/annotation.hpp"

using plus = cuda::std::plus<>;

struct money {
  long cents;
};
BOTH_UNLESS_WRONG inline money operator+(money a, money b) { return {a.cents + b.cents}; }
BOTH_UNLESS_WRONG inline bool operator<(money a, money b) { return a.cents < b.cents; }

void on_host([[maybe_unused]] hstdev::device_view<money> view, [[maybe_unused]] money* first) {
#ifdef OUR_TRANSFORM
  // error: error: device code calls host function 'operator\+\(money, money\)'
  // error: note: called from kernel 'hstdev::detail::transform_kernel<
  // error: cu:@ours@: note: launched from 'on_host
  hstdev::transform(view, plus{}, view, view);  // ours
#elif defined(ALGORITHMS)
  // error: error: device code calls host function 'operator\+\(money, money\)'
  // error: cu:@transform@: note: launched from 'on_host
  // error: error: device code calls host function 'operator<\(money, money\)'
  // error: cu:@sort@: note: launched from 'on_host
  // error: hstdev-audit: note: nvcc drops a host function
  thrust::transform(thrust::device, first, first + 1, first, first, plus{});  // transform
  thrust::sort(thrust::device, first, first + 1);                             // sort
#elif !WRONG
  hstdev::transform(view, plus{}, view, view);
  thrust::transform(thrust::device, first, first + 1, first, first, plus{});
  thrust::sort(thrust::device, first, first + 1);
#endif
}
