// A type that we cannot edit gets its sides through hdc_of.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <thrust/complex.h>
#include <complex>

template <class T>
struct hstdev::hdc_of<thrust::complex<T>> {
  static constexpr hstdev::HDC value = hstdev::hdc<T>;
};

HSTDEV_DISPATCH((class Complex), (hstdev::hdc<Complex>),
  auto real_part_of_square(const Complex& z) { return (z * z).real(); })

__global__ void kernel(float* out) { *out = real_part_of_square(thrust::complex<float>(3, 2)); }

int main() {
  const float on_cpu = real_part_of_square(std::complex<float>(3, 2));
  std::printf("CPU, std::complex: %g\n", on_cpu);
  if (on_cpu != 5.0F) return 1;

  if (report_missing_gpu()) return skipped;
  const float on_gpu = result_of(kernel);
  std::printf("GPU, thrust::complex: %g\n", on_gpu);
  return on_gpu == 5.0F ? 0 : 1;
}
