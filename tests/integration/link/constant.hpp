// A constant in a header, which the kernels of two objects index.

#ifndef HSTDEV_TESTS_LINK_CONSTANT_HPP
#define HSTDEV_TESTS_LINK_CONSTANT_HPP

#include <hstdev/core.hpp>

#include "gpu_support.hpp"

HSTDEV_CONSTANT hstdev::hstdev_array squares{0, 1, 4, 9};

const int* squares_in_other();
int square_in_other_kernel(std::size_t i);

#endif  // HSTDEV_TESTS_LINK_CONSTANT_HPP
