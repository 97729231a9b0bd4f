// Without <hstdev/thrust.hpp>, Thrust takes every view's iterators for the host's.

#include <hstdev/view.hpp>

#include <thrust/fill.h>

void on_host([[maybe_unused]] hstdev::host_view<int> host,
             [[maybe_unused]] hstdev::device_view<int> device,
             [[maybe_unused]] hstdev::managed_view<int> managed) {
#ifdef DEVICE_VIEW
  // error: hstdev: host code touches an element of a device_view
  thrust::fill(device.begin(), device.end(), 1);
#elif defined(MANAGED_VIEW)
  // missed: Thrust takes them for the host's
  using system = thrust::iterator_system<decltype(managed.begin())>::type;
  static_assert(std::is_same_v<system, thrust::host_system_tag>);
  thrust::fill(managed.begin(), managed.end(), 1);
#else
  thrust::fill(host.begin(), host.end(), 1);
#endif
}
