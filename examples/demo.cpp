// fill_ones, vector add and matrix add on each side that this machine has. CMake compiles this
// file as CUDA if it can, and as plain C++ otherwise.

#include <hstdev/hstdev.hpp>

#include <cstddef>
#include <cstdio>
#include <vector>

#ifdef __CUDACC__
#  include "gpu_support.hpp"
#endif

HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  void fill_ones(C& c, hstdev::guarded<C> = {}) { for (auto& x : c) x = 1; })

struct plus {
  HSTDEV_HOST_DEVICE int operator()(int x, int y) const { return x + y; }
};

template <class Values>
bool show(const char* what, const Values& values, const Values& expected) {
  std::printf("%-40s", what);
  for (const int value : values) std::printf(" %2d", value);
  std::puts(values == expected ? "" : "  WRONG");
  return values == expected;
}

struct problem {
  std::vector<int> a{1, 2, 3, 4, 5, 6};
  std::vector<int> b{10, 20, 30, 40, 50, 60};
  std::vector<int> sum{11, 22, 33, 44, 55, 66};
};

template <class... Extents>
std::vector<int> add_on_cpu(const problem& p, Extents... extents) {
  std::vector<int> c((extents * ...));
#if __has_include(<cuda/std/mdspan>)
  hstdev::transform(hstdev::host_view(c.data(), extents...), plus{},
                    hstdev::host_view(p.a.data(), extents...),
                    hstdev::host_view(p.b.data(), extents...));
#else
  // Views stand on libcu++, which comes with the toolkit.
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = plus{}(p.a[i], p.b[i]);
#endif
  return c;
}

bool run_on_cpu(const problem& p) {
  std::vector<int> ones(6);
  fill_ones(ones);
  return show("CPU  fill_ones on a std::vector", ones, std::vector(6, 1)) &&
         show("CPU  vector add", add_on_cpu(p, 6U), p.sum) &&
         show("CPU  matrix add, 2 x 3", add_on_cpu(p, 2U, 3U), p.sum);
}

#ifdef __CUDACC__
__global__ void fill_in_kernel(hstdev::hstdev_array<int, 6>* a) { fill_ones(*a); }

template <class... Extents>
std::vector<int> add_on_gpu(const problem& p, Extents... extents) {
  const device_buffer<int> a(p.a);
  const device_buffer<int> b(p.b);
  const device_buffer<int> c((extents * ...));
  hstdev::transform(hstdev::device_view(c.data(), extents...), plus{},
                    hstdev::device_view(a.data(), extents...),
                    hstdev::device_view(b.data(), extents...));
  return c.to_host();
}

bool run_on_gpu(const problem& p) {
  if (report_missing_gpu()) return true;
  return show("GPU  fill_ones on a hstdev_array", result_of(fill_in_kernel), {1, 1, 1, 1, 1, 1}) &&
         show("GPU  vector add", add_on_gpu(p, 6U), p.sum) &&
         show("GPU  matrix add, 2 x 3", add_on_gpu(p, 2U, 3U), p.sum);
}
#else
bool run_on_gpu(const problem& /*p*/) {
  std::puts("GPU half left out: this was built without a CUDA toolkit");
  return true;
}
#endif

int main() { return run_on_cpu({}) && run_on_gpu({}) ? 0 : 1; }
