// The corners of the language, and what nvcc calls of its own accord.

#include <cuda_fp8.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstddef>
#include <cuda/atomic>
#include <cuda/std/complex>
#include <initializer_list>
#include <limits>
#include <optional>

struct mixed {
  int narrow : 3;
  int : 0;
  union {
    int whole;
    float real;
  };
  dim3 extent;
  int (mixed::*function)();
  int mixed::* field;
  __device__ int get() { return narrow; }
};

struct base {
  __device__ virtual int value() { return 1; }
};
struct derived : virtual base {
  __device__ int value() override { return 2; }
};

struct large {
  float values[64] = {};
};

__device__ int sum(std::initializer_list<int> all) {
  int total = 0;
  for (const int x : all) total += x;
  return total;
}

#ifdef __NVCC__
__device__ int first_of(int count, ...) {
  va_list rest;
  va_start(rest, count);
  const int first = va_arg(rest, int);
  va_end(rest);
  return first;
}

__global__ void intrinsics(int* i) {
  __builtin_assume(*i > 0);
  i = static_cast<int*>(__builtin_assume_aligned(i, 16));
  i[1] = first_of(1, 2) + __isGlobal(i) + __ldg(i) + __builtin_bit_cast(int, 1.0F * *i);
#  if __CUDACC_VER_MAJOR__ >= 13
  i[2] = __nv_atomic_fetch_add(i, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
#  endif
  if (*i == 7) __builtin_unreachable();
}
#endif

__global__ void kernel(int* i, float* f, mixed m, large* copies, cudaRoundMode* mode) {
  m.function = &mixed::get;
  m.field = &mixed::whole;
  derived made;
  base* unknown = &made;
  const int rows[2][2] = {{1, 2}, {*i, 4}};
  i[0] = (m.*m.function)() + m.*m.field + unknown->value() + sum({1, *i}) + rows[*i][1] + "ab"[*i];
  i[1] = static_cast<int>(offsetof(mixed, extent) + alignof(mixed) + m.extent.x) + 'a';

  std::optional<int> maybe = std::nullopt;
  if (*i > 0) maybe = std::max(*i, std::array{1, *i}[1]);
  cuda::atomic_ref<int, cuda::thread_scope_device>(*i).fetch_add(maybe.value_or(1));

  const cuda::std::complex<float> z(*f, 0x1p-3F);
  *f = abs(z * z / z) / 1e-3F + std::numeric_limits<float>::infinity() + float(__nv_fp8_e4m3(*f));
  copies[0] = copies[1];
  copies[1] = large();
  *mode = *i > 0 ? cudaRoundNearest : cudaRoundZero;
}
