// One body that uses each side's best function for the length of a vector.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <cmath>
#include <vector>

HSTDEV_DISPATCH((class V), (hstdev::hdc<V>),
  float length(const V& v, hstdev::guarded<V> = {}) {
    HSTDEV_ON_DEVICE(return norm3df(v[0], v[1], v[2]);)
    HSTDEV_ON_HOST(return std::hypot(v[0], v[1], v[2]);)
  })

__global__ void kernel(float* out) { *out = length(hstdev::hstdev_array{2.0F, 3.0F, 6.0F}); }

int main() {
  const float on_cpu = length(std::vector{2.0F, 3.0F, 6.0F});
  std::printf("CPU: %g\n", on_cpu);
  if (std::abs(on_cpu - 7.0F) > 1e-5F) return 1;

  if (report_missing_gpu()) return skipped;
  const float on_gpu = result_of(kernel);
  std::printf("GPU: %g\n", on_gpu);
  return std::abs(on_gpu - 7.0F) > 1e-5F ? 1 : 0;
}
