// A device_view in a file that no CUDA compiler sees.

#include <hstdev/hstdev.hpp>

float first([[maybe_unused]] hstdev::host_view<float> on_host,
            hstdev::device_view<float> on_device) {
#ifdef DEVICE_ELEMENT
  // error: hstdev: host code touches an element of a device_view
  return on_device(0);
#elif defined(DEVICE_ELEMENT_OPTIMISED)
  // flags: -O3
  // error: hstdev: host code touches an element of a device_view
  return on_device(0);
#elif defined(DEVICE_TRANSFORM)
  // error: hstdev: transform over device views launches a kernel, so call it in a .cu file
  hstdev::transform(on_device, [] { return 0.0F; });
  return 0;
#else
  hstdev::transform(on_host, [] { return 0.0F; });
  return on_host(on_device.size());
#endif
}
