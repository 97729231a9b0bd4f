// One function for std::vector and std::array on the CPU, and hstdev_array on both sides.

#include "gpu_support.hpp"

#include <array>

#include <hstdev/hstdev.hpp>
#include <vector>

HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  void fill_ones(C& c, hstdev::guarded<C> = {}) { for (auto& x : c) x = 1; })

__global__ void kernel(hstdev::hstdev_array<int, 5>* a) { fill_ones(*a); }  // on the GPU
void host(std::vector<int>& v) { fill_ones(v); }  // on the CPU, with no warning #20014

int main() {
  std::vector<int> vector(5);
  std::array<int, 5> array{};
  hstdev::hstdev_array<int, 5> shared{};
  host(vector);
  fill_ones(array);
  fill_ones(shared);
  std::printf("CPU: %d %d %d\n", vector.back(), array.back(), shared.back());
  if (vector.back() + array.back() + shared.back() != 3) return 1;

  if (report_missing_gpu()) return skipped;
  const auto from_gpu = result_of(kernel);
  std::printf("GPU: %d\n", from_gpu.back());
  return from_gpu == shared ? 0 : 1;
}
