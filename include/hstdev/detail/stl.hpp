// The little of the standard library that the core uses, as the namespace detail::stl.

#ifndef HSTDEV_DETAIL_STL_HPP
#define HSTDEV_DETAIL_STL_HPP

#include <hstdev/detail/config.hpp>

// Every header that needs C++20 includes this one.
#if HSTDEV_DETAIL_CXX_STANDARD < 202002L
#  error \
      "hstdev needs C++20: compile with -std=c++20, or link the CMake target hstdev::hstdev. \
In C++17, <hstdev/tags.hpp> gives the annotations, HSTDEV_ON_HOST and HSTDEV_ON_DEVICE"
#endif

#if HSTDEV_DETAIL_HAS_STANDARD_LIBRARY
#  include <stddef.h>  // the unqualified size_t, which NVRTC has built in

#  include <cassert>
#  include <compare>
#  include <cstddef>
#  include <type_traits>
#  include <utility>
namespace hstdev::detail {
namespace stl = ::std;
}
#else
#  include <cuda/std/cassert>
#  include <cuda/std/cstddef>
#  include <cuda/std/type_traits>
#  include <cuda/std/utility>
namespace hstdev::detail {
namespace stl = ::cuda::std;
}
#endif

// Unlike nvcc, hipcc (5.2) includes no runtime header unasked, and assert on the device needs it.
#if HSTDEV_DETAIL_HIP
#  include <hip/hip_runtime.h>
#endif

#endif  // HSTDEV_DETAIL_STL_HPP
