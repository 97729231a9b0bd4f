// Each guard and view that trips comes with its lines. The compiler's own error precedes them.

#include <hstdev/invoke.hpp>
#include <hstdev/view.hpp>

#include "support/types.hpp"

struct version {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  auto operator<=>(const version&) const = default;
};

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int number_of(const T& x) {
  hstdev::guard<T>();  // guard
  return x.number;
}

struct answer {
  int operator()() const { return 42; }
};

HSTDEV_UNCHECKED
template <class F>
HSTDEV_HOST_DEVICE int result_of(F f) {
  hstdev::guard<F>();  // guard and call
  return f();
}

__global__ void kernel([[maybe_unused]] hstdev::host_view<int> host,
                       hstdev::device_view<int> device) {
#ifdef IN_A_KERNEL
  // error: cu:@guard@: error: device code uses host-only type 'host_type'
  // error: cu:@tagged@: note: called from kernel
  // error: cu:@guard@: error: device code uses host-only type 'untagged_type'
  // error: cu:@untagged@: note: called from kernel
  // error: cu:@host element@: error: device code touches an element of a 'host_view<int>'
  // error: cu:@launch@: note: launched from 'on_host
  device(0) = number_of(host_type{});      // tagged
  device(1) = number_of(untagged_type{});  // untagged
  device(2) = host(0);                     // host element
#elif defined(SEVERAL_ARCHITECTURES)
  // flags: -gencode=arch=compute_75,code=sm_75 -gencode=arch=compute_90,code=sm_90
  // error: cu:@guard@: error: device code uses host-only type 'host_type'
  // error: cu:@launch@: note: launched from 'on_host
  device(0) = number_of(host_type{});
#elif defined(UNTAGGED_FUNCTOR)
  // error: cu:@invoke@: error: device code uses host-only type 'answer' \[guard\]
  device(0) = hstdev::invoke(answer{});  // invoke
#elif defined(CALL_BEHIND_A_GUARD)
  // error: cu:@guard and call@: error: device code uses host-only type 'answer'
  device(0) = result_of(answer{});
#elif defined(THREE_WAY_COMPARISON)
  // error: cu:@compare@: error: device code compares 'version' through <=>
  const hstdev::hstdev_array versions{version{device(1)}};
  device(0) = versions < hstdev::hstdev_array{version{}};  // compare
#elif defined(LONG_DOUBLE)
  // flags: -diag-suppress=20208
  // error: cu:@wide@: error: device code touches an element of a view of 'long double'
  hstdev::device_view<long double>()(0) = 0;  // wide
#else
  device(0) = number_of(device_type{}) + number_of(shared_type{});
#endif
}

void on_host(hstdev::host_view<int> host, hstdev::device_view<int> device) {
  kernel<<<1, 1>>>(host, device);  // launch
#ifdef ON_THE_HOST
  // error: cu:@guard@: error: host code uses device-only type 'device_type'
  // error: cu:@device type@: note: called from 'on_host
  // error: cu:@device element@: error: host code touches an element of a 'device_view<int>'
  host(0) = number_of(device_type{});  // device type
  host(1) = device(0);                 // device element
#else
  host(0) = number_of(host_type{});
#endif
}
