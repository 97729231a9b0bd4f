// A view's iterators, handed to Thrust for the wrong side.

#include <hstdev/thrust.hpp>

#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/reverse.h>
#include <thrust/transform.h>

void on_host([[maybe_unused]] hstdev::host_view<int> host,
             [[maybe_unused]] hstdev::device_view<int> device) {
#ifdef HOST_VIEW_WITH_GPU_POLICY
  // error: hstdev: thrust::fill is to run on the GPU, but is given a host_view
  thrust::fill(thrust::device, host.begin(), host.end(), 1);
#elif defined(DEVICE_VIEW_WITH_HOST_POLICY)
  // error: hstdev: host code touches an element of a device_view
  thrust::fill(thrust::host, device.begin(), device.end(), 1);
#elif defined(HOST_VIEW_AS_OUTPUT)
  // error: hstdev: thrust::transform is to run on the GPU, but is given a host_view
  thrust::transform(thrust::device, device.begin(), device.end(), host.begin(), thrust::negate<>{});
#elif defined(HOST_VIEW_WITHOUT_AN_OVERLOAD)
  // error: touches an element of a host_view<int>|use_a_device_view
  thrust::reverse(thrust::device, host.begin(), host.end());
#elif defined(LONG_DOUBLE)
  // error: hstdev: Thrust is given long double elements
  const hstdev::device_view<long double> wide;
  thrust::fill(wide.begin(), wide.end(), 1);
#else
  thrust::reverse(thrust::device, device.begin(), device.end());
  thrust::fill(thrust::host, host.begin(), host.end(), 1);
  thrust::fill(thrust::device, device.begin(), device.end(), 1);
#endif
}
