// The steady heat equation on a square plate with one hot edge, by Jacobi's method. One function
// solves it on the CPU and on the GPU, and there is no kernel.

#include <hstdev/hstdev.hpp>
#include <hstdev/thrust.hpp>

#include <thrust/device_vector.h>
#include <thrust/inner_product.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include "gpu_support.hpp"

struct mean {
  HSTDEV_HOST_DEVICE double operator()(double up, double left, double right, double down) const {
    return (up + left + right + down) / 4;
  }
};

struct gap {
  HSTDEV_HOST_DEVICE double operator()(double a, double b) const { return fabs(a - b); }
};

struct larger {
  HSTDEV_HOST_DEVICE double operator()(double a, double b) const { return fmax(a, b); }
};

// The plate without two of its rows and columns. At (1, 1) that is its interior.
template <class View>
auto window(View plate, std::size_t row, std::size_t column) {
  const std::size_t inner = plate.extent(0) - 2;
  return cuda::std::submdspan(plate, cuda::std::tuple(row, row + inner),
                              cuda::std::tuple(column, column + inner));
}

// Sweeps until no point changes by more than `tolerance`, and returns the number of sweeps.
template <class View>
int solve(View u, View next, double tolerance) {
  for (int sweeps = 1;; ++sweeps) {
    hstdev::transform(window(next, 1, 1), mean{}, window(u, 0, 1), window(u, 1, 0), window(u, 1, 2),
                      window(u, 2, 1));
    const double change =
        thrust::inner_product(u.begin(), u.end(), next.begin(), 0.0, larger{}, gap{});
    if (change <= tolerance) return sweeps;
    std::swap(u, next);
  }
}

int main() {
  constexpr std::size_t n = 33;
  constexpr double tolerance = 1e-6;
  std::vector<double> start(n * n);
  std::fill_n(start.begin(), n, 100);

  std::vector<double> a = start;
  std::vector<double> b = start;
  const hstdev::host_view plate(a.data(), n, n);
  const int cpu_sweeps = solve(plate, hstdev::host_view(b.data(), n, n), tolerance);
  std::printf("CPU: %d sweeps, %.3f degrees in the middle\n", cpu_sweeps, plate(n / 2, n / 2));
  // Four such plates, each turned, add up to one that is 100 degrees all over.
  if (std::abs(plate(n / 2, n / 2) - 25) > 1e-3) return 1;

  if (report_missing_gpu()) return skipped;
  thrust::device_vector<double> c = start;
  thrust::device_vector<double> d = start;
  const int gpu_sweeps =
      solve(hstdev::device_view(c.data(), n, n), hstdev::device_view(d.data(), n, n), tolerance);
  std::vector<double> result(n * n);
  thrust::copy(c.begin(), c.end(), result.begin());
  std::printf("GPU: %d sweeps, %.3f degrees in the middle\n", gpu_sweeps, result[n * n / 2]);
  return gpu_sweeps == cpu_sweeps && result == a ? 0 : 1;
}
