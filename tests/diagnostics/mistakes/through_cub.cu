// A host-only functor, handed to CUB and libcu++ in a kernel. They have nvcc's check switched off.

#include <cub/warp/warp_reduce.cuh>
#include <cuda/std/functional>

#include "support/functors.hpp"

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
