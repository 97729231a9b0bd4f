// Mistakes that a plain C++ compiler catches too.

#include "support/types.hpp"

HSTDEV_DISPATCH((class A, class B), (hstdev::hdc<A, B>),
  int add(A a, B b) { return a.value() + b.value(); })

int main() {
  constexpr hstdev::hstdev_array<int, 2> pair{1, 2};
#ifdef MIXED_CALL
  // error: hstdev: this call mixes a host-only and a device-only type
  return add(host_type{pair[0]}, device_type{});
#elif defined(GET_PAST_THE_END)
  // error: hstdev: the index of get is past the end
  return get<2>(pair);
#elif defined(WITH_NO_SIDE)
  // error: hstdev: with_hdc needs a side
  return hstdev::with_hdc<HDC::None>([&] { return pair[0]; })();
#else
  return add(host_type{get<1>(pair)}, shared_type{}) +
         hstdev::with_hdc<HDC::Hst>([] { return 0; })();
#endif
}
