// A functor of the wrong side, handed to code that has nvcc's check switched off.

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/transform.h>

#include <cub/warp/warp_reduce.cuh>
#include <cuda/std/functional>

#include "../support/functors.hpp"

template <class T>
struct combine {
  multiply<T> f;
  HSTDEV_HOST_DEVICE int operator()(int a, int b) const { return f(a) + b; }
};

__global__ void kernel(int* out) {
  using reduce = cub::WarpReduce<int>;
  [[maybe_unused]] __shared__ reduce::TempStorage scratch;
#ifdef INVOKE
  // error: host_type, which is host-only|needs_an_hdc_tag
  *out = cuda::std::invoke(multiply<host_type>{}, *out);
#elif defined(CUB_REDUCE)
  // error: host_type, which is host-only|needs_an_hdc_tag
  *out = reduce(scratch).Reduce(*out, combine<host_type>{});
#else
  *out = cuda::std::invoke(multiply<device_type>{}, *out);
  *out = reduce(scratch).Reduce(*out, combine<device_type>{});
#endif
}

void on_host([[maybe_unused]] int* values) {
#ifdef THRUST_TRANSFORM
  // error: host_type, which is host-only|needs_an_hdc_tag
  thrust::transform(thrust::device, values, values + 1, values, multiply<host_type>{});
#elif defined(THRUST_FOR_EACH)
  // error: host_type, which is host-only|needs_an_hdc_tag
  thrust::for_each(thrust::device, values, values + 1, multiply_in_place<host_type>{});
#elif defined(THRUST_ON_HOST)
  // error: hstdev: host code uses a device-only type
  thrust::transform(thrust::host, values, values + 1, values, multiply<device_type>{});
#else
  thrust::transform(thrust::device, values, values + 1, values, multiply<device_type>{});
  thrust::for_each(thrust::device, values, values + 1, multiply_in_place<device_type>{});
  thrust::transform(thrust::host, values, values + 1, values, multiply<host_type>{});
#endif
}
