// Launches of a kernel that a device pass lacks. Without the audit, each of these builds.
// flags: --extended-lambda

#include <hstdev/core.hpp>

#include "support/callers.hpp"

struct nothing {
  __host__ __device__ void operator()() const {}
};

template <class F>
__host__ __device__ void start([[maybe_unused]] F f) {
  HSTDEV_ON_HOST(launch(f);)  // hidden
}

#if WRONG && defined(__CUDA_ARCH__)
[[maybe_unused]] constexpr int most = 14;
#else
[[maybe_unused]] constexpr int most = 24;
#endif

#if WRONG && __CUDA_ARCH__ >= 900
[[maybe_unused]] constexpr int width = 64;
#else
[[maybe_unused]] constexpr int width = 32;
#endif

template <int Width>
__global__ void scan() {}

// The numbers are deep in the kernel's name.
template <int Rows, int Columns, int Depth>
void determinants() {
  launch([] __host__ __device__() {});  // lambda
}

void on_host() {
#ifdef HIDDEN_LAUNCH
  // error: callers.hpp:.*: error: host code launches kernel 'run<nothing>.*device pass never saw \[missing-kernel\]
  // error: cu:@hidden@: note: called from 'start<nothing>
  // error: hstdev-audit: note: .*Move the launch out of code that only the host compiles
  start(nothing{});
#elif defined(OTHER_ARGUMENTS)
  // error: error: host code launches kernel 'run<... determinants<24, 24, 1> ...>', which the device pass never saw
  // error: note: the device pass has 'run<... determinants<14, 14, 1> ...>'
  // error: note: the arguments that differ: <24, 24> against <14, 14>
  // error: cu:@lambda@: note: called from 'determinants<24, 24, 1>\(\)'
  // error: hstdev-audit: note: .*independent of __CUDA_ARCH__
  determinants<2, 2, 1>();
  determinants<most, most, 1>();
#elif defined(MISSING_FROM_THE_FIRST_ARCHITECTURE)
  // flags: -gencode=arch=compute_90,code=sm_90 -gencode=arch=compute_75,code=sm_75
  // error: cu:@first@: error: host code launches kernel 'scan<32>\(\)', which the device pass for compute_90 never saw
  // error: note: the arguments that differ: <32> against <64>
  scan<width><<<1, 1>>>();  // first
#elif defined(MISSING_FROM_THE_LAST_ARCHITECTURE)
  // flags: -gencode=arch=compute_75,code=sm_75 -gencode=arch=compute_90,code=sm_90
  // error: cu:@last@: error: host code launches kernel 'scan<32>\(\)', which the device pass.* never saw
  // error: note: the arguments that differ: <32> against <64>
  scan<width><<<1, 1>>>();  // last
#elif !WRONG
  launch(nothing{});
  start(nothing{});
  determinants<most, most, 1>();
  scan<width><<<1, 1>>>();
#endif
}
