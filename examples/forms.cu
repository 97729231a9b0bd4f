// The ways to write one function for both sides, side by side.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <vector>

// Dispatched.
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  int last(const C& c) { return c[c.size() - 1]; })

// Guarded.
HSTDEV_UNCHECKED
template <class C>
HSTDEV_HOST_DEVICE auto first(const C& c) {
  hstdev::guard<C>();
  return c[0];
}

// Exact: a guard in front of a dispatched function.
namespace detail {
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  int total(const C& c) {
    int sum = 0;
    for (const int x : c) sum += x;
    return sum;
  })
}  // namespace detail

HSTDEV_UNCHECKED
template <class C>
HSTDEV_HOST_DEVICE int total(const C& c) {
  hstdev::guard<C>();
  return detail::total(c);
}

// The exact form on a member function.
template <class C>
class lookup {
 public:
  static constexpr hstdev::HDC hdc = hstdev::hdc<C>;
  const C* table;

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE int operator()(std::size_t i) const {
    hstdev::guard<C>();
    return entry(i);
  }

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<C>), (int entry(std::size_t i) const),
    { return (*table)[i]; })
};

__global__ void kernel(int* out) {
  const hstdev::hstdev_array c{1, 20, 300};
  *out = first(c) + lookup<decltype(c)>{&c}(1) + last(c) + total(c);
}

int main() {
  const std::vector c{1, 20, 300};
  const int on_cpu = first(c) + lookup<decltype(c)>{&c}(1) + last(c) + total(c);
  std::printf("CPU: %d\n", on_cpu);
  if (on_cpu != 642) return 1;

  if (report_missing_gpu()) return skipped;
  const int on_gpu = result_of(kernel);
  std::printf("GPU: %d\n", on_gpu);
  return on_gpu == 642 ? 0 : 1;
}
