// Copies and memsets that name the device for the host's own memory.

#include <cuda.h>

#include <cstring>
#include <vector>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@swapped@: error: 'cudaMemcpy' is given host memory for the device's end of the copy \[copy-direction\]
// error: cu:@direction@: error: 'cudaMemcpy' is given host memory for the device's end
// error: cu:@async@: error: 'cudaMemcpyAsync' is given host memory for the device's end
// error: cu:@rows@: error: 'cudaMemcpy2D' is given host memory for the device's end
// error: cu:@planes@: error: 'cudaMemcpy3D' is given host memory for the device's end
// error: cu:@symbol@: error: 'cudaMemcpyToSymbol' is given host memory for the device's end
// error: cu:@driver@: error: 'cuMemcpyHtoD' is given host memory for the device's end
// error: cu:@driver rows@: error: 'cuMemcpy2D' is given host memory for the device's end
// error: cu:@memset@: warning: 'cudaMemset' is given host memory \[host-address\]
// error: cu:@pitched memset@: warning: 'cudaMemset3D' is given host memory
// error: cu:@driver memset@: warning: 'cuMemsetD32' is given host memory
#endif

constexpr std::size_t size = sizeof(int);

CUdeviceptr for_driver(const int* address) { return reinterpret_cast<CUdeviceptr>(address); }

bool with_swapped_ends() {
  int local = answer;
  int* out = output();
  int* target = EITHER(&local, out);
  cudaMemcpy(target, EITHER(out, &local), size, cudaMemcpyHostToDevice);  // swapped
  return has_answer(out);
}

bool with_the_other_direction() {
  const std::vector<int> values(1, answer);
  int* out = output();
  const auto kind = EITHER(cudaMemcpyDeviceToHost, cudaMemcpyHostToDevice);
  cudaMemcpy(out, values.data(), size, kind);  // direction
  return has_answer(out);
}

bool within_the_device() {
  const int local = answer;
  int* out = output();
  const auto kind = EITHER(cudaMemcpyDeviceToDevice, cudaMemcpyDefault);
  cudaMemcpyAsync(out, &local, size, kind);  // async
  return has_answer(out);
}

bool by_rows() {
  const int local = answer;
  int* out = output();
  const auto kind = EITHER(cudaMemcpyDeviceToHost, cudaMemcpyHostToDevice);
  cudaMemcpy2D(out, size, &local, size, size, 1, kind);  // rows
  return has_answer(out);
}

bool by_planes() {
  int local = answer;
  int* out = output();
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(&local, size, 1, 1);
  copy.dstPtr = make_cudaPitchedPtr(out, size, 1, 1);
  copy.extent = make_cudaExtent(size, 1, 1);
  copy.kind = EITHER(cudaMemcpyDeviceToHost, cudaMemcpyHostToDevice);
  cudaMemcpy3D(&copy);  // planes
  return has_answer(out);
}

__device__ int variable;

bool to_a_symbol() {
  const int local = answer;
  const auto kind = EITHER(cudaMemcpyDeviceToDevice, cudaMemcpyHostToDevice);
  return cudaMemcpyToSymbol(variable, &local, size, 0, kind) == cudaSuccess;  // symbol
}

bool by_the_driver() {
  [[maybe_unused]] int local = 0;
  [[maybe_unused]] int* out = output();
  int* target = EITHER(&local, out);
  cuMemcpyHtoD(for_driver(target), &answer, size);  // driver
  return has_answer(target);
}

bool by_rows_of_the_driver() {
  [[maybe_unused]] int local = 0;
  [[maybe_unused]] int* out = output();
  int* target = EITHER(&local, out);
  CUDA_MEMCPY2D copy;
  std::memset(&copy, 0, sizeof copy);
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = &answer;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = for_driver(target);
  copy.WidthInBytes = size;
  copy.Height = 1;
  cuMemcpy2D(&copy);  // driver rows
  return has_answer(target);
}

bool by_memset() {
  [[maybe_unused]] int local = 0;
  return cudaMemset(EITHER(&local, output()), 0, size) == cudaSuccess;  // memset
}

bool by_pitched_memset() {
  [[maybe_unused]] int local = 0;
  const cudaPitchedPtr target = make_cudaPitchedPtr(EITHER(&local, output()), size, 1, 1);
  return cudaMemset3D(target, 0, make_cudaExtent(size, 1, 1)) == cudaSuccess;  // pitched memset
}

bool by_memset_of_the_driver() {
  [[maybe_unused]] int local = 0;
  [[maybe_unused]] int* out = output();
  int* target = EITHER(&local, out);
  cuMemsetD32(for_driver(target), answer, 1);  // driver memset
  return has_answer(target);
}

// These look as wrong, and work.
bool names_the_host_for_device_memory() {
  int* out = output();
  return cudaMemcpy(out, on_device(answer), size, cudaMemcpyHostToDevice) == cudaSuccess;
}

bool names_the_device_for_pinned_or_managed_memory() {
  int* pinned = nullptr;
  int* managed = nullptr;
  cudaMallocHost(&pinned, size);
  cudaMallocManaged(&managed, size);
  return cudaMemcpy(pinned, managed, size, cudaMemcpyDeviceToDevice) == cudaSuccess &&
         cudaMemset(pinned, 0, size) == cudaSuccess;
}

int main() {
  return run_cases({with_swapped_ends, with_the_other_direction, within_the_device, by_rows,
                    by_planes, to_a_symbol, by_the_driver, by_rows_of_the_driver, by_memset,
                    by_pitched_memset, by_memset_of_the_driver, names_the_host_for_device_memory,
                    names_the_device_for_pinned_or_managed_memory});
}
