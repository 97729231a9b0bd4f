// A library that comes as a system header, as CMake's imported targets do.

#ifndef HSTDEV_TESTS_GEOMETRY_HPP
#define HSTDEV_TESTS_GEOMETRY_HPP

#include <hstdev/core.hpp>

HSTDEV_DISPATCH((class Shape), (hstdev::hdc<Shape>),
  float doubled_area(const Shape& shape) { return 2 * shape.area(); })

#endif  // HSTDEV_TESTS_GEOMETRY_HPP
