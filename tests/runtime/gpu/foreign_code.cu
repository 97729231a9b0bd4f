// Legal calls through Thrust, CUB, libcu++ and std::ranges. diagnostics/mistakes has the illegal
// ones.

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/transform.h>

#include <algorithm>
#include <cub/device/device_scan.cuh>
#include <cuda/std/functional>

#include "support/functors.hpp"
#include "support/sides.hpp"

namespace foreign {

struct sum_on_device {
  HSTDEV_DEVICE_ONLY int operator()(int a, int b) const { return a + b; }
};

__global__ void invoke_kernel(int* out) {
  *out = cuda::std::invoke(multiply<device_type>{{2}}, 21);
}

}  // namespace foreign

TEST_CASE("a host-only functor goes through host algorithms") {
  const multiply<host_type> twice{{2}};
  std::vector<int> values{1, 2, 3};
  thrust::transform(thrust::host, values.begin(), values.end(), values.begin(), twice);
  thrust::for_each(thrust::host, values.begin(), values.end(), multiply_in_place<host_type>{twice});
  std::ranges::transform(values, values.begin(), twice);
  std::ranges::sort(values, std::greater{}, twice);
  CHECK(values == std::vector{24, 16, 8});
  CHECK(cuda::std::invoke(twice, 21) == 42);
}

TEST_CASE("a device-only functor goes through Thrust and invoke") {
  require_gpu();
  const multiply<device_type> twice{{2}};
  const device_buffer<int> values(std::vector{1, 2, 3});
  int* first = values.data();
  thrust::transform(thrust::device, first, first + 3, first, twice);
  thrust::for_each(thrust::device, first, first + 3, multiply_in_place<device_type>{twice});
  CHECK(values.to_host() == std::vector{4, 8, 12});
  CHECK(result_of(foreign::invoke_kernel) == 42);
}

TEST_CASE("a device-only functor goes through CUB") {
  require_gpu();
  const device_buffer<int> values(std::vector{1, 2, 3});
  const auto sum = hstdev::with_hdc<HDC::Dev>(foreign::sum_on_device{});
  std::size_t bytes = 0;
  const auto scan = [&](void* scratch) {
    hstdev::check(
        cub::DeviceScan::InclusiveScan(scratch, bytes, values.data(), values.data(), sum, 3));
  };
  scan(nullptr);
  const device_buffer<char> scratch(std::vector<char>(bytes, 0));
  scan(scratch.data());
  CHECK(values.to_host() == std::vector{1, 3, 6});
}
