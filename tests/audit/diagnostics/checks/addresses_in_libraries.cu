// Wrong addresses that go through Thrust and through hstdev's views.
// flags: --extended-lambda

#include <hstdev/view.hpp>

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <vector>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@no policy@: error: host code reads device memory \[device-address\]
// error: cu:@host view@: error: a host_view is made over device memory \[device-address\]
// error: cu:@range@: warning: kernel .* reads host memory.* \[host-address\]
// error: cu:@transform@: warning: kernel .* host memory
// error: cu:@reduce@: warning: kernel .* reads host memory
// error: cu:@functor@: warning: kernel .* reads host memory through 'in'
// error: cu:@mdspan@: warning: kernel 'of_mdspan.* reads host memory
// error: cu:@device view@: warning: a device_view is made over host memory \[host-address\]
#endif

bool without_a_policy() {
  const int* in = on_device(answer);
  return thrust::reduce(EITHER(, thrust::device COMMA) in, in + 1) == answer;  // no policy
}

bool as_a_range() {
  int* out = output();
  const std::vector<int> values{answer};
  const int* in = EITHER(values.data(), on_device(answer));
  thrust::for_each(thrust::device, in, in + 1, [=] __device__(int x) { *out = x; });  // range
  return has_answer(out);
}

bool transformed() {
  int* out = output();
  const thrust::host_vector<int> values(1, -answer);
  const int* in = EITHER(values.data(), on_device(values[0]));
  const auto negate = [] __device__(int x) { return -x; };
  thrust::transform(thrust::device, in, in + 1, out, negate);  // transform
  return has_answer(out);
}

bool reduced() {
  const int local = answer;
  const int* in = EITHER(&local, on_device(local));
  return thrust::reduce(thrust::device, in, in + 1) == answer;  // reduce
}

bool in_a_functor() {
  int* out = output();
  const int local = answer;
  const int* in = EITHER(&local, on_device(local));
  const auto copy = [=] __device__(int i) { out[i] = in[i]; };
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), 1, copy);  // functor
  return has_answer(out);
}

using row = cuda::std::mdspan<const int, cuda::std::dextents<int, 1>>;
__global__ void of_mdspan(row in, int* out) { *out = in(0); }

bool in_an_mdspan() {
  int* out = output();
  const int local = answer;
  of_mdspan<<<1, 1>>>(row(EITHER(&local, on_device(local)), 1), out);  // mdspan
  return has_answer(out);
}

__global__ void first(hstdev::device_view<const int> in, int* out) { *out = in(0); }
bool (*volatile hidden)(hstdev::device_view<const int>) = [](hstdev::device_view<const int> in) {
  int* out = output();
  first<<<1, 1>>>(in, out);
  return has_answer(out);
};

bool in_a_device_view() {
  const int local = answer;
  const hstdev::device_view<const int> in(EITHER(&local, on_device(local)), 1);  // device view
  return hidden(in);
}

int (*volatile front)(hstdev::host_view<const int>) = [](hstdev::host_view<const int> in) {
  return in(0);
};

bool in_a_host_view() {
  const int local = answer;
  const hstdev::host_view<const int> in(EITHER(on_device(local), &local), 1);  // host view
  return front(in) == answer;
}

int main() {
  return run_cases({without_a_policy, as_a_range, transformed, reduced, in_a_functor, in_an_mdspan,
                    in_a_device_view, in_a_host_view});
}
