// The ways to write one function for both sides, side by side.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <vector>

// Dispatched.
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  int last(const C& c, hstdev::guarded<C> = {}) { return c[c.size() - 1]; })

// A guard in the body.
HSTDEV_UNCHECKED
template <class C>
HSTDEV_HOST_DEVICE auto first(const C& c) {
  hstdev::guard<C>();
  return c[0];
}

// Exact, for an operator: an unchecked function in front of a dispatched one.
template <class C>
class lookup {
 public:
  static constexpr hstdev::HDC hdc = hstdev::hdc<C>;
  const C* table;

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE int operator[](std::size_t i) const { return at(i); }

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<C>), (int at(std::size_t i, hstdev::guarded<C> = {}) const),
    { return (*table)[i]; })
};

// Exact, for a function that ends in a pack.
namespace detail {
HSTDEV_DISPATCH((class... Cs), (hstdev::hdc<Cs...>),
  int total(hstdev::guarded<Cs...>, const Cs&... cs) { return (cs[0] + ...); })
}  // namespace detail

HSTDEV_UNCHECKED
template <class... Cs>
HSTDEV_HOST_DEVICE int total(const Cs&... cs) {
  return detail::total({}, cs...);
}

__global__ void kernel(int* out) {
  const hstdev::hstdev_array c{1, 20, 300};
  *out = first(c) + lookup<decltype(c)>{&c}[1] + last(c) + total(c, c);
}

int main() {
  const std::vector c{1, 20, 300};
  const int on_cpu = first(c) + lookup<decltype(c)>{&c}[1] + last(c) + total(c, c);
  std::printf("CPU: %d\n", on_cpu);
  if (on_cpu != 323) return 1;

  if (report_missing_gpu()) return skipped;
  const int on_gpu = result_of(kernel);
  std::printf("GPU: %d\n", on_gpu);
  return on_gpu == 323 ? 0 : 1;
}
