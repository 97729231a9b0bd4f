// Wrong calls that nvcc finds inside hstdev's own headers. They are also built with those as system
// headers, where nvcc would keep silent.

#include "support/types.hpp"

#if MISTAGGED
#  define ANNOTATION
#else
#  define ANNOTATION HSTDEV_HOST_DEVICE
#endif

struct element {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  ANNOTATION element& operator=(const element& /*other*/) { return *this; }
  ANNOTATION bool operator==(const element& other) const { return number == other.number; }
  ANNOTATION bool operator<(const element& other) const { return number < other.number; }
  ANNOTATION int operator()() const { return number; }
};

using array = hstdev::hstdev_array<element, 2>;

__device__ inline void use([[maybe_unused]] array& a, [[maybe_unused]] array& b) {
#ifdef WITH_HDC
  // flags: -DMISTAGGED
  // error: tagged_callable.hpp.*error: calling a __host__ function
  hstdev::with_hdc<HDC::HstDev>(a[0])();
#elif defined(EQUAL)
  // flags: -DMISTAGGED
  // error: elements.hpp.*error: calling a __host__ function
  a[0].number = a == b;
#elif defined(LESS)
  // flags: -DMISTAGGED
  // error: elements.hpp.*error: calling a __host__ function
  a[0].number = a < b;
#elif defined(FILL)
  // flags: -DMISTAGGED
  // error: elements.hpp.*error: calling a __host__ function
  a.fill(b[0]);
#elif defined(SWAP)
  // flags: -DMISTAGGED
  // error: elements.hpp.*error: calling a __host__ function
  a.swap(b);
#else
  a.fill(b[0]);
  a.swap(b);
  a[0].number = a == b || a < b || hstdev::with_hdc<HDC::HstDev>(a[0])() != 0;
#endif
}

__global__ void kernel(array* a, array* b) { use(*a, *b); }
