// The same work in hstdev's forms and by hand. WITH_EXTRA_WORK is the control that must differ.
// Both say which branch is likely, or GCC guesses otherwise for any mdspan of CCCL 2.5.
// Both have the size on the left of the comparison, or clang mirrors one of the two.

#include <hstdev/hstdev.hpp>

#include <cstddef>

#ifdef BY_HAND

struct quad {
  float values[4];
};
template <class T>
struct span {
  T* data;
  std::size_t size;
};
using on_host = span<float>;
using on_device = span<float>;

__host__ __device__ inline void scale(quad& q, float factor) {
  for (float& x : q.values) x *= factor;
}

__device__ inline void scale_rolled(quad& q, float factor) {
#  pragma unroll 1
  for (float& x : q.values) x *= factor;
}

__host__ __device__ inline void scale_at(span<float> s, std::size_t i, float factor) {
  if (s.size > i) [[likely]]
    s.data[i] *= factor;
}

__host__ __device__ __noinline__ inline void shift(quad& q, float offset) { q.values[0] += offset; }

#else

using quad = hstdev::hstdev_array<float, 4>;
using on_host = hstdev::host_view<float>;
using on_device = hstdev::device_view<float>;

namespace dispatched {
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  void scale(C& c, float factor, hstdev::guarded<C> = {}) { for (float& x : c) x *= factor; })

HSTDEV_DISPATCH((class View), (hstdev::hdc<View>),
  void scale_at(View v, std::size_t i, float factor) { if (v.size() > i) [[likely]] v(i) *= factor; })
}  // namespace dispatched

HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  void scale_rolled(C& c, float factor) { _Pragma("unroll 1") for (float& x : c) x *= factor; })

HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  __noinline__ void shift(C& c, float offset, hstdev::guarded<C> = {}) { c[0] += offset; })

HSTDEV_UNCHECKED
template <class C>
HSTDEV_HOST_DEVICE void scale(C& c, float factor) {
  dispatched::scale(c, factor);
}

HSTDEV_UNCHECKED
template <class View>
HSTDEV_HOST_DEVICE void scale_at(View v, std::size_t i, float factor) {
  hstdev::guard<View>();
#  ifdef WITH_EXTRA_WORK
  factor += 1;
#  endif
  dispatched::scale_at(v, i, factor);
}

#endif

extern "C" {
__global__ void array_on_device(quad* q, float factor) { scale(q[threadIdx.x], factor); }
__global__ void pragma_in_a_body(quad* q, float factor) { scale_rolled(*q, factor); }
__global__ void view_on_device(on_device v, float factor) { scale_at(v, threadIdx.x, factor); }
__global__ void call_on_device(quad* q, float offset) { shift(q[threadIdx.x], offset); }
void call_on_host(quad* q, float offset) { shift(*q, offset); }
void array_on_host(quad* q, float factor) { scale(*q, factor); }
void view_on_host(on_host v, std::size_t i, float factor) { scale_at(v, i, factor); }
}
