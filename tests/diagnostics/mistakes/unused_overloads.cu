// An overload that nobody calls triggers no warning, and those that it would trigger are on after
// it.

#include <stdexcept>

#include "support/types.hpp"

__device__ int bias = 1;
int host_bias = 2;

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int biased(const T& x) { const int sum = bias; bias = sum + 1; return sum + x.value(); })

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int host_biased(const T& x) { return ++host_bias + x.value(); })

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  [[nodiscard]] T checked(T x) {
    const char* why = "negative";
    if (x < 0) HSTDEV_ON_HOST(throw std::domain_error(why);)
    return x;
  })

__global__ void kernel(int* out) { *out = checked(biased(device_type{})); }

int on_host() {
#ifdef UNUSED_LOCAL_AFTER_THE_MACRO
  // warning: warning #177-D
  int unused;
#elif defined(DEVICE_VARIABLE_AFTER_THE_MACRO)
  // warning: warning #20091-D
  host_bias = bias;
#elif defined(DISCARDED_RESULT)
  // warning: warning.*nodiscard
  checked(1);
#elif defined(DEVICE_VARIABLE_IN_THE_HOST_OVERLOAD)
  // missed: A dispatched function reads a `__device__` variable on the host
  // audit: error: host code uses device variable 'bias'
  host_bias = biased(host_type{});
#endif
  return checked(host_biased(host_type{}));
}
