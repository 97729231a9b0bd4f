// Elements and functions that mean something else on the GPU.
// flags: --extended-lambda

#include <hstdev/hstdev.hpp>

#include "support/callers.hpp"

using hstdev::device_view;
using hstdev::HDC;
using hstdev::transform;

struct same {
  template <class T>
  HSTDEV_HOST_DEVICE T operator()(const T& x) const {
    return x;
  }
};

struct wide {
  long double value;
};

float twice(float x) { return 2 * x; }

#ifdef LONG_DOUBLE_IN_KERNEL
// error: the GPU has no long double|long_double_in_device_code_use_double
// flags: -diag-suppress=20208
__global__ void kernel(device_view<long double> values) { values(1) = 0; }
#else
__global__ void kernel(device_view<long double> values, std::size_t* size) {
  *size = values.size();
}
#endif

void on_host([[maybe_unused]] device_view<float> floats, [[maybe_unused]] long double* numbers) {
#ifdef LONG_DOUBLE
  // error: hstdev: transform over device views is given long double elements
  transform(floats, same{}, device_view(numbers, 1));
#elif defined(LONG_DOUBLE_MEMBER)
  // missed: A `long double` inside a class is not caught
  transform(device_view<wide>(), same{}, device_view<wide>());
#elif defined(FUNCTION_WITH_HDC)
  // error: hstdev: transform over device views is given a function's address on the host
  transform(floats, hstdev::with_hdc<HDC::HstDev>(twice), floats);
#elif defined(FUNCTION_POINTER_WITH_HDC)
  // error: hstdev: transform over device views is given a function's address on the host
  transform(floats, hstdev::with_hdc<HDC::HstDev>(&twice), floats);
#elif defined(DEVICE_FUNCTION_WITH_HDC)
  // error: hstdev: transform over device views is given a function's address on the host
  transform(floats, hstdev::with_hdc<HDC::Dev>(twice), floats);
#else
  const hstdev::host_view on_cpu(numbers, 1);
  transform(on_cpu, hstdev::with_hdc<HDC::Hst>(twice), hstdev::host_view<float>());
#endif
}

void capture([[maybe_unused]] hstdev::host_view<int> host,
             [[maybe_unused]] device_view<int> device) {
#ifdef HOST_VIEW_FOR_POINTER
  // error: touches an element of a host_view<int>|use_a_device_view
  launch([=] __device__() { host(0) = 1; });
#else
  launch([=] __device__() { device(0) = 1; });
#endif
}
