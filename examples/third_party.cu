// A type that we cannot edit gets its sides through hdc_of.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

// This stands for someone else's header.
namespace vendor {
template <class T>
struct interval {
  T low;
  T high;
  __host__ __device__ T width() const { return high - low; }
};
}  // namespace vendor

template <class T>
struct hstdev::hdc_of<vendor::interval<T>> {
  static constexpr hstdev::HDC value = hstdev::hdc<T>;
};

HSTDEV_DISPATCH((class Interval), (hstdev::hdc<Interval>),
  auto middle(const Interval& range, hstdev::guarded<Interval> = {}) { return range.low + range.width() / 2;
  })

__global__ void kernel(float* out) { *out = middle(vendor::interval<float>{2, 8}); }

int main() {
  const float on_cpu = middle(vendor::interval<float>{2, 8});
  std::printf("CPU: %g\n", on_cpu);
  if (on_cpu != 5.0F) return 1;

  if (report_missing_gpu()) return skipped;
  const float on_gpu = result_of(kernel);
  std::printf("GPU: %g\n", on_gpu);
  return on_gpu == 5.0F ? 0 : 1;
}
