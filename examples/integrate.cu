// One integrator for a host lambda, a device lambda and a functor that both sides share.
// Only the __device__ lambda needs nvcc's --extended-lambda.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <cmath>
#include <vector>

// The midpoint rule over [0, 1].
HSTDEV_DISPATCH((class F), (hstdev::hdc<F>),
  double integrate(F f, hstdev::guarded<F> = {}) {
    constexpr int steps = 1000;
    double sum = 0;
    for (int i = 0; i < steps; ++i) sum += f((i + 0.5) / steps);
    return sum / steps;
  })

struct parabola {
  static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;
  HSTDEV_HOST_DEVICE double operator()(double x) const { return 3 * x * x; }
};

template <class F>
__global__ void kernel(double* area, F f) {
  *area = integrate(f);
}

__global__ void kernel_with_own_lambda(double* area, double slope) {
  *area = integrate(hstdev::with_hdc<hstdev::HDC::Dev>([=](double x) { return slope * x; }));
}

bool is_one(const char* what, double area) {
  std::printf("%s: %.4f\n", what, area);
  return std::abs(area - 1) < 1e-5;
}

int main() {
  const std::vector<double> coefficients{0.5, 1.0};
  const auto on_host = [&](double x) { return coefficients.at(0) + coefficients.at(1) * x; };
  if (!is_one("CPU, host lambda", integrate(on_host))) return 1;
  if (!is_one("CPU, shared functor", integrate(parabola{}))) return 1;

  if (report_missing_gpu()) return skipped;
  const auto on_device = [] __device__(double x) { return 2 * sinpi(x) * sinpi(x); };
  const bool right =
      is_one("GPU, device lambda", result_of(kernel<decltype(on_device)>, on_device)) &&
      is_one("GPU, shared functor", result_of(kernel<parabola>, parabola{})) &&
      is_one("GPU, a kernel's lambda", result_of(kernel_with_own_lambda, 2.0));
  return right ? 0 : 1;
}
