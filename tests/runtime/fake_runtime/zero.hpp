// Two files make the same calls of transform, and so have the same instances of its templates.

#ifndef HSTDEV_TESTS_FAKE_RUNTIME_ZERO_HPP
#define HSTDEV_TESTS_FAKE_RUNTIME_ZERO_HPP

#include <hstdev/transform.hpp>

struct zero {
  __device__ int operator()() const { return 0; }
};

void clear_twice_per_thread(hstdev::device_view<int> view);

#endif  // HSTDEV_TESTS_FAKE_RUNTIME_ZERO_HPP
