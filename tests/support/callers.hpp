// Small functions that call what they are given.

#ifndef HSTDEV_TESTS_CALLERS_HPP
#define HSTDEV_TESTS_CALLERS_HPP

#include <hstdev/core.hpp>

HSTDEV_DISPATCH((class Body), (hstdev::hdc<Body>),
  void repeat(int n, Body body) { for (int i = 0; i < n; ++i) body(i); })

#ifdef __CUDACC__
template <class F>
__global__ void run(F f) {
  f();
}

template <class F>
void launch(F f) {
  run<<<1, 1>>>(f);
}

struct plain_device {
  __device__ int operator()() const { return 1; }
};
#endif

#endif  // HSTDEV_TESTS_CALLERS_HPP
