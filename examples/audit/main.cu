// One plain template for a kernel and for a host-only type: no tag, no pragma and no warning.

#include <cstdio>
#include <vector>

#include "area.hpp"

__global__ void total(const tile* tiles, float* sum) {
  atomicAdd(sum, area_of(tiles[threadIdx.x]));
}

struct floor_plan {
  std::vector<tile> tiles;
  float area() const { return static_cast<float>(tiles.size()) * area_of(tiles.front()); }
};

int main() {
  const floor_plan plan{std::vector<tile>(4, tile{2})};
  tile* tiles = nullptr;
  float* sum = nullptr;
  if (cudaMallocHost(&tiles, 4 * sizeof(tile)) != cudaSuccess ||
      cudaMallocHost(&sum, sizeof(float)) != cudaSuccess) {
    std::puts("GPU half left out");
    return 77;
  }
  for (unsigned i = 0; i < 4; ++i) tiles[i] = plan.tiles[i];
  *sum = 0;
  // Pass plan.tiles.data() in place of the pinned copy, and the audit warns. nvcc alone would not.
  total<<<1, 4>>>(tiles, sum);
  const bool agree = cudaDeviceSynchronize() == cudaSuccess && *sum == area_of(plan);
  std::printf("%g on the GPU, %g on the CPU\n", *sum, area_of(plan));
  cudaFreeHost(tiles);
  cudaFreeHost(sum);
  return agree ? 0 : 1;
}
