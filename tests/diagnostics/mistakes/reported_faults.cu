// Faults that people report against CUDA libraries, written with hstdev. These are the ones whose
// right outcome is a failed build; runtime/gpu/cases.cu has those that must run.
// flags: --extended-lambda

#include "support/types.hpp"

// For that one case alone, since the header doubles the time of a build.
#if defined(RESULT_OF_DEVICE_LAMBDA)
#  include <cuda/std/type_traits>

HSTDEV_DISPATCH((class F), (hstdev::hdc<F>),
  cuda::std::invoke_result_t<F, int> apply(F f, int x) { return f(x); })
#endif

template <class T>
HSTDEV_DEVICE_ONLY T area(T width, T height) {
  return width * height;
}

template <class T>
bool is_small(T width, T height) {
  return area(width, height) < 100;
}

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), __forceinline__ int forced(T x) { return x.number; })

template <class T>
int call_forced(T x) {
  return forced(x);
}

struct add_ten {
  int operator()(int x) const { return x + 10; }
};

struct add_ten_anywhere {
  static constexpr HDC hdc = HDC::HstDev;
  HSTDEV_HOST_DEVICE int operator()(int x) const { return x + 10; }
};

HSTDEV_UNCHECKED
template <class F>
HSTDEV_HOST_DEVICE void update(int& cell, F f) {
  hstdev::guard<F>();
  cell = f(cell);
}

int from_settings(int key);

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  constexpr T resolve(T key) { return key < 0 ? from_settings(key) : key + 1; })

struct constant_setting {
  constexpr int operator()(int key) const { return key < 0 ? from_settings(key) : key + 1; }
};

__global__ void kernel(int* cells) {
#ifdef HOST_FUNCTOR_BEHIND_THE_PRAGMA
  // error: add_ten, which is host-only|needs_an_hdc_tag
  update(cells[0], add_ten{});
#elif defined(HOST_CALL_IN_CONSTEXPR_BODY)
  // flags: --expt-relaxed-constexpr
  // error: error: calling a __host__ function.*from_settings
  cells[0] = resolve(cells[1]);
#elif defined(CONSTEXPR_HOST_FUNCTOR)
  // flags: --expt-relaxed-constexpr
  // error: constant_setting, which is host-only|needs_an_hdc_tag
  update(cells[0], constant_setting{});
#else
  update(cells[0], add_ten_anywhere{});
  cells[1] = area(cells[2], cells[3]);
#endif
}

int on_host(int* cells) {
#ifdef HOST_TEMPLATE_CALLS_DEVICE
  // error: call to .(int )?area<int>.*hstdev: host code calls a device-only function
  return is_small(3, 4);
#elif defined(HOST_TEMPLATE_CALLS_DEVICE_OPTIMISED)
  // flags: -O3
  // error: call to .(int )?area<int>.*hstdev: host code calls a device-only function
  return is_small(3, 4);
#elif defined(HOST_TEMPLATE_CALLS_FORCED_INLINE)
  // flags: -O3
  // error: error: .*forced.*device_type.*(target specific option mismatch|device-only function)
  return call_forced(device_type{cells[0]});
#elif defined(RESULT_OF_DEVICE_LAMBDA)
  // error: extended __device__ lambda in a context that requires querying its return type
  auto quarter = [] __device__(int i) { return i * 0.25; };
  return sizeof(apply(quarter, 1));
#else
  update(cells[0], add_ten{});
  return call_forced(host_type{cells[0]});
#endif
}
