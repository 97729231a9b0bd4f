// Names the GPU that the tests run on, or says why there is none.

#include "gpu_support.hpp"

int main() {
  if (report_missing_gpu()) return 0;
  cudaDeviceProp properties{};
  hstdev::check(cudaGetDeviceProperties(&properties, 0));
  std::printf("GPU tests run on: %s\n", properties.name);
}
