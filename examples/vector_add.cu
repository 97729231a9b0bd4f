// c = a + b on either side, and a hand-written kernel that takes a device_view.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <vector>

struct plus {
  HSTDEV_HOST_DEVICE float operator()(float x, float y) const { return x + y; }
};

__global__ void scale(hstdev::device_view<float> values, float factor) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  if (i < values.size()) values(i) *= factor;
}

std::vector<float> add_on_cpu(const std::vector<float>& a, const std::vector<float>& b) {
  std::vector<float> c(a.size());
  hstdev::transform(hstdev::host_view(c), plus{}, hstdev::host_view(a), hstdev::host_view(b));
  return c;
}

// The pointers are from cudaMalloc, or thrust::raw_pointer_cast(vector.data()).
void add_on_gpu(cudaStream_t stream, float* sum, const float* x, const float* y, std::size_t n) {
  const hstdev::device_view<float> c(sum, n);
  const hstdev::device_view<const float> a(x, n);
  const hstdev::device_view<const float> b(y, n);
  hstdev::transform(stream, c, plus{}, a, b);
}

int main() {
  constexpr unsigned n = 1000;
  const std::vector<float> a(n, 1.0F);
  const std::vector<float> b(n, 2.0F);
  if (add_on_cpu(a, b) != std::vector<float>(n, 3.0F)) return 1;
  std::puts("CPU: 1 + 2 = 3");

  if (report_missing_gpu()) return skipped;
  const device_buffer<float> x(a);
  const device_buffer<float> y(b);
  const device_buffer<float> sum(n);
  add_on_gpu(cudaStreamPerThread, sum.data(), x.data(), y.data(), n);
  scale<<<(n + 255) / 256, 256, 0, cudaStreamPerThread>>>(hstdev::device_view(sum.data(), n), 2.0F);
  finish_kernel();
  if (sum.to_host() != std::vector<float>(n, 6.0F)) return 1;
  std::puts("GPU: (1 + 2) * 2 = 6");
}
