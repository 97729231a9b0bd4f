// wavelength.hpp under nvcc.

#include "gpu_support.hpp"
#include "wavelength.hpp"

__global__ void kernel(double* metres, double megahertz) {
  *metres = wavelength_in_metres(megahertz);
}

int main() {
  if (report_missing_gpu()) return skipped;
  const double metres = result_of(kernel, 100.0);
  std::printf("GPU: 100 MHz is %.3f m\n", metres);
  return metres == wavelength_in_metres(100.0) ? 0 : 1;
}
