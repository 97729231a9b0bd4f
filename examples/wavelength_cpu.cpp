// wavelength.hpp under a plain C++ compiler.

#include "wavelength.hpp"

#include <cstdio>

static_assert(wavelength_in_metres(299.792458) == 1.0);

int main() {
  const double metres = wavelength_in_metres(100.0);
  std::printf("CPU: 100 MHz is %.3f m\n", metres);
  return metres > 2.997 && metres < 2.998 ? 0 : 1;
}
