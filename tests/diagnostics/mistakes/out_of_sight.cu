// Wrong calls that no tag shows and that nvcc does not report to hstdev. Only the audit fails them.

#include <hstdev/transform.hpp>

#include <cuda/std/functional>
#include <geometry.hpp>

#include "support/annotation.hpp"

struct tile {
  static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;
  float side;
  BOTH_UNLESS_WRONG float area() const { return side * side; }
  BOTH_UNLESS_WRONG tile operator+(const tile& other) const { return {side + other.side}; }
};

template <class T>
HSTDEV_HOST_DEVICE float area_of(const T& shape) {
  return shape.area();
}

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  float through_a_template(const T& shape) { return area_of(shape); })
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  T through_the_toolkit(const T& shape) { return cuda::std::plus<>{}(shape, shape); })

__global__ void kernel([[maybe_unused]] tile* tiles) {
#ifdef BEHIND_A_TEMPLATE
  // warning: warning #2001[14]-D
  // audit: error: device code calls host function 'tile::area
  tiles->side = through_a_template(*tiles);
#elif defined(BEHIND_THE_TOOLKIT)
  // missed: A wrong tag shows only in a function that the dispatched one calls
  // audit: error: device code calls host function 'tile::operator\+
  *tiles = through_the_toolkit(*tiles);
#elif defined(IN_A_SYSTEM_HEADER)
  // missed: The dispatched function stands in a system header
  // audit: error: device code calls host function 'tile::area
  tiles->side = doubled_area(*tiles);
#elif !defined(WRONG)
  tiles->side = through_a_template(through_the_toolkit(*tiles)) + doubled_area(*tiles);
#endif
}

void on_host([[maybe_unused]] hstdev::device_view<tile> tiles) {
#ifdef BEHIND_A_FUNCTOR
  // missed: The functor of a `transform` is for both sides, but calls host code
  // audit: error: device code calls host function 'tile::operator\+
  hstdev::transform(tiles, cuda::std::plus<>{}, tiles, tiles);
#elif !defined(WRONG)
  hstdev::transform(tiles, cuda::std::plus<>{}, tiles, tiles);
#endif
}
