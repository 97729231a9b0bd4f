// With relocatable device code, a kernel that limited its registers could not call this function.

#include <hstdev/transform.hpp>

__device__ __noinline__ double ring_sum(double start) {
  constexpr int size = 48;
  double ring[size];
  for (int i = 0; i < size; ++i) ring[i] = start + i;
#pragma unroll 1
  for (int step = 0; step < static_cast<int>(start); ++step) {
#pragma unroll
    for (int i = 0; i < size; ++i) ring[i] *= ring[(i + 1) % size];
  }
  double sum = 0;
  for (const double value : ring) sum += value;
  return sum;
}

struct through_ring {
  __device__ double operator()(double start) const { return ring_sum(start); }
};

int main() {
  const hstdev::device_view<double> none;
  hstdev::transform(none, through_ring{}, none);
}
