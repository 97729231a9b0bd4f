// CUB at the level of a device, a block and a warp.

#include <cub/block/block_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <cub/warp/warp_scan.cuh>

struct larger {
  __device__ int operator()(int a, int b) const { return a < b ? b : a; }
};

struct is_odd {
  __device__ bool operator()(int x) const { return x % 2 != 0; }
};

__global__ void collectives(int* values) {
  using sort = cub::BlockRadixSort<int, 32, 2>;
  using scan = cub::WarpScan<int>;
  __shared__ sort::TempStorage for_sort;
  __shared__ scan::TempStorage for_scan;
  int keys[] = {values[threadIdx.x], values[threadIdx.x + 32]};
  sort(for_sort).Sort(keys);
  scan(for_scan).InclusiveScan(keys[0], values[threadIdx.x], larger{});
}

void on_host(void* scratch, std::size_t bytes, int* values) {
  collectives<<<1, 32>>>(values);
  cub::DeviceReduce::Reduce(scratch, bytes, values, values, 64, larger{}, 0);
  cub::DeviceSelect::If(scratch, bytes, values, values + 64, values + 128, 64, is_odd{});
}
