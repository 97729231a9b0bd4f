// The host has the value of a constant, however it comes to read it.

#include <hstdev/array.hpp>
#include <hstdev/core.hpp>

HSTDEV_CONSTANT hstdev::hstdev_array deduced{1, 2};
HSTDEV_CONSTANT hstdev::hstdev_array<int, 2> spelled{1, 2};
__device__ constexpr hstdev::hstdev_array of_this_file{1, 2};
__device__ const hstdev::hstdev_array only_const{1, 2};

__host__ __device__ inline int sum_at(unsigned i) {
  return deduced[i] + spelled[i] + of_this_file[i] + only_const[i];
}

__global__ void kernel(int* out) { *out = sum_at(threadIdx.x); }

int on_host(unsigned i) { return sum_at(i); }
