// The README's program.

#include <hstdev/core.hpp>

#include <cstdio>
#include <vector>

// Written once. The type of the argument decides where it may run.
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  int sum(const C& c, hstdev::guarded<C> = {}) {
    int s = 0;
    for (const int x : c) s += x;
    return s;
  })

__global__ void kernel() { printf("GPU: %d\n", sum(hstdev::hstdev_array{1, 2, 3})); }

int main() {
  std::printf("CPU: %d\n", sum(std::vector{1, 2, 3}));  // no warning #20014
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
  std::puts(cudaGetErrorString(cudaGetLastError()));
}
