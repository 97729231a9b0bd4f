// A dispatched function with an attribute may be declared ahead, and still refuses the wrong side.

#include "support/types.hpp"

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  __attribute__((warn_unused_result)) int value_of(const T& x);)

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  __attribute__((warn_unused_result)) int value_of(const T& x) { return x.value(); })

template <class T>
struct box {
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (__attribute__((warn_unused_result)) int value() const), ;)
};

HSTDEV_DISPATCH_MEMBER((class T)(hstdev::hdc<T>), (int box<T>::value() const),
  { return T{}.value(); })

__global__ void kernel(int* out) { *out = value_of(device_type{}) + box<device_type>{}.value(); }

template <class T>
int on_host(const T& x) {
  return value_of(x) + box<T>{}.value();
}

int main() {
#ifdef DEVICE_ONLY_TYPE_ON_THE_HOST
  // error: host code calls a device-only function
  return on_host(device_type{});
#else
  return on_host(host_type{});
#endif
}
