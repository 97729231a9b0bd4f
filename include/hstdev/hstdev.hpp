/// @file
/// The one header that a program needs: all of hstdev that the compiler at hand can use.

#ifndef HSTDEV_HSTDEV_HPP
#define HSTDEV_HSTDEV_HPP

#include <hstdev/core.hpp>

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME && HSTDEV_DETAIL_HAS_EXCEPTIONS
#  include <hstdev/check.hpp>
#endif

#if HSTDEV_DETAIL_HAS_MDSPAN
#  include <hstdev/detail/array/cuda_tuple.hpp>
#  include <hstdev/view.hpp>
#  if HSTDEV_DETAIL_HAS_EXCEPTIONS
#    include <hstdev/transform.hpp>
#  endif
#endif

#endif  // HSTDEV_HSTDEV_HPP
