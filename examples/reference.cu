// The short examples of the API reference that no other example holds.

#include "gpu_support.hpp"

#define HSTDEV_SHORT_TAGS
#include <hstdev/hstdev.hpp>

#include <cuda/std/array>
#include <cuda/std/functional>
#include <stdexcept>
#include <string>
#include <vector>

HSTDEV_HOST int parse(const char* text) { return std::stoi(text); }
HSTDEV_DEVICE int launches = 0;
HSTDEV_HOST_DEVICE int square(int x) { return x * x; }
HSTDEV_DEVICE_ONLY unsigned lane() { return threadIdx.x % 32; }
HST DEV int cube(int x) { return x * x * x; }

HSTDEV_HOST_DEVICE int require_positive(int x) {
  if (x < 0) {
    HSTDEV_ON_HOST(throw std::domain_error("negative");)
    HSTDEV_ON_DEVICE(__trap();)
  }
  return x;
}

inline namespace HSTDEV_COMPILER_NAMESPACE {
inline int batch_size() {
#ifdef __CUDACC__
  return 256;
#else
  return 1;
#endif
}
}  // namespace HSTDEV_COMPILER_NAMESPACE

struct particle {
  static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;
  float mass;
};

static_assert((hstdev::HDC::HstDev & hstdev::HDC::Dev) == hstdev::HDC::Dev);
static_assert(hstdev::hdc<int, const particle&> == hstdev::HDC::HstDev);
static_assert(hstdev::hdc<int, std::string> == hstdev::HDC::Hst);
static_assert(hstdev::runs_on_host<std::string> && hstdev::runs_on_host<particle>);
static_assert(hstdev::runs_on_device<particle> && !hstdev::runs_on_device<std::string>);
static_assert(hstdev::host_only<std::string>);
static_assert(hstdev::device_only<hstdev::device_view<float>>);
static_assert(hstdev::host_device<cuda::std::array<float3, 2>>);

HSTDEV_DISPATCH((class Body), (hstdev::hdc<Body>),
  void repeat(int n, Body body, hstdev::guarded<Body> = {}) {
    for (int i = 0; i < n; ++i) body(i);
  })

HSTDEV_DISPATCH((class C, class F), (hstdev::hdc<C>),
  void each(C& c, F&& f, hstdev::guarded<C> = {}) { for (auto& x : c) hstdev::invoke(f, x); })

template <class T, int N>
struct vec {
  T items[N];
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (T z(hstdev::guarded<T> = {}) const) requires(N >= 3),
    { return items[2]; })
};

constexpr auto corners = hstdev::to_array<float>({0, 1});
static_assert(corners.back() == 1);

// Keeps a type of the toolkit, and whatever wraps it, on the host.
template <>
struct hstdev::hdc_of<cuda::std::plus<>> {
  static constexpr hstdev::HDC value = hstdev::HDC::Hst;
};

__global__ void kernel(int* out) {
  *out = ++launches + static_cast<int>(lane()) + square(require_positive(2));
  repeat(3, hstdev::with_hdc<hstdev::HDC::Dev>([&](int i) { *out += i; }));
  vec<int, 3> v{{1, 2, 3}};
  each(v.items, [&](int& x) { x += static_cast<int>(threadIdx.x) + 1; });
  *out += v.z();
}

int main() {
  static_assert(HSTDEV_VERSION >= 200, "this program needs hstdev 0.2.0");
  std::printf("%d.%d.%d\n", HSTDEV_VERSION_MAJOR, HSTDEV_VERSION_MINOR, HSTDEV_VERSION_PATCH);

  hstdev::hstdev_array point{3.0F, 4.0F};
  const auto [x, y] = point;

  std::vector<float> values(6);
  const hstdev::host_view<float> flat(values);
  const hstdev::host_view<float, 2> matrix(values.data(), 2, 3);
  matrix(1, 2) = 7.0F;

  try {
    hstdev::check(cudaSetDevice(-1));
  } catch (const hstdev::cuda_error& error) {
    std::printf("error %d: %s\n", error.code(), error.what());
  }
  if (flat(5) != x + y || cube(parse("2")) != 8 || batch_size() != 256) return 1;

  if (report_missing_gpu()) return skipped;
  hstdev::check(cudaDeviceSynchronize());
  return result_of(kernel) == 12 ? 0 : 1;
}
