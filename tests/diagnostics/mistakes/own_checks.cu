// Wrong calls that nvcc finds inside hstdev's own headers. They are also built with those as system
// headers, where nvcc would keep silent.

#include "support/annotation.hpp"
#include "support/types.hpp"

struct element {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  BOTH_UNLESS_WRONG element& operator=(const element& /*other*/) { return *this; }
  BOTH_UNLESS_WRONG bool operator==(const element& other) const { return number == other.number; }
  BOTH_UNLESS_WRONG bool operator<(const element& other) const { return number < other.number; }
  BOTH_UNLESS_WRONG int operator()() const { return number; }
};

using array = hstdev::hstdev_array<element, 2>;

__device__ inline void use([[maybe_unused]] array& a, [[maybe_unused]] array& b) {
#ifdef WITH_HDC
  // error: call.hpp.*error: calling a __host__ function
  hstdev::with_hdc<HDC::HstDev>(a[0])();
#elif defined(INVOKE)
  // error: call.hpp.*error: calling a __host__ function
  hstdev::invoke(a[0]);
#elif defined(EQUAL)
  // error: comparison.hpp.*error: calling a __host__ function
  a[0].number = a == b;
#elif defined(LESS)
  // error: comparison.hpp.*error: calling a __host__ function
  a[0].number = a < b;
#elif defined(FILL)
  // error: elements.hpp.*error: calling a __host__ function
  a.fill(b[0]);
#elif defined(SWAP)
  // error: elements.hpp.*error: calling a __host__ function
  a.swap(b);
#else
  a.fill(b[0]);
  a.swap(b);
  hstdev::invoke(a[0]);
  a[0].number = a == b || a < b || hstdev::with_hdc<HDC::HstDev>(a[0])() != 0;
#endif
}

__global__ void kernel(array* a, array* b) { use(*a, *b); }
