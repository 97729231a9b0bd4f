// Makes the host compiler, or clang on either side, refuse to emit a call to a function.

#ifndef HSTDEV_DETAIL_ERROR_ATTRIBUTE_HPP
#define HSTDEV_DETAIL_ERROR_ATTRIBUTE_HPP

#include <hstdev/detail/config.hpp>
#include <hstdev/detail/preprocessor.hpp>

// This option changes only the host pass of nvcc.
HSTDEV_DETAIL_FOR_THE_OTHER_PASS(HSTDEV_USE_ERROR_ATTRIBUTE)

// In the GNU spelling, because clang (14 to 19) cannot redeclare a [[gnu::error]] function.
#if HSTDEV_USE_ERROR_ATTRIBUTE
#  define HSTDEV_DETAIL_ERROR_IF_CALLED(message) \
    __attribute__((error(message), HSTDEV_DETAIL_KEEP_CALLS))
#else
#  define HSTDEV_DETAIL_ERROR_IF_CALLED(message)
#endif

#define HSTDEV_DETAIL_REFUSE_HOST_CALLER \
  HSTDEV_DETAIL_ERROR_IF_CALLED(         \
      "hstdev: host code calls a device-only function; call it from a kernel instead")

// nvcc (12.2 to 13.2) lets a host template call a __device__ function, and the program exits 1.
#if HSTDEV_DETAIL_NVCC && !HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_DETAIL_DEVICE_ONLY __device__ HSTDEV_DETAIL_REFUSE_HOST_CALLER
#else
#  define HSTDEV_DETAIL_DEVICE_ONLY HSTDEV_DETAIL_DEVICE
#endif

#endif  // HSTDEV_DETAIL_ERROR_ATTRIBUTE_HPP
