// One header for g++ and nvcc: no #ifdef, and no definition of __host__ or __device__.

#ifndef HSTDEV_EXAMPLES_WAVELENGTH_HPP
#define HSTDEV_EXAMPLES_WAVELENGTH_HPP

#include <hstdev/core.hpp>

HSTDEV_HOST_DEVICE constexpr double wavelength_in_metres(double megahertz) {
  constexpr double metres_per_microsecond = 299.792458;
  return metres_per_microsecond / megahertz;
}

#endif  // HSTDEV_EXAMPLES_WAVELENGTH_HPP
