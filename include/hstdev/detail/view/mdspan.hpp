// libcu++'s mdspan, with the same layout on the host and on the device.

#ifndef HSTDEV_DETAIL_VIEW_MDSPAN_HPP
#define HSTDEV_DETAIL_VIEW_MDSPAN_HPP

// On the device, nvcc 12.9 gives room to the empty [[no_unique_address]] members of CCCL 2's
// mdspan, so a kernel misreads a view's strides and whatever follows a view in a class. CCCL has a
// switch to do without the attribute, which only works before its mdspan is included.
#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ == 9 && \
    !defined(_CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS)
#  ifdef _LIBCUDACXX___MDSPAN_COMPRESSED_PAIR_HPP
#    define HSTDEV_DETAIL_MDSPAN_IS_MISCOMPILED
#  else
#    define _CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS
#  endif
#endif

#include <cuda/std/mdspan>

namespace hstdev::detail {

#ifdef HSTDEV_DETAIL_MDSPAN_IS_MISCOMPILED
inline constexpr bool mdspan_is_miscompiled = true;
#else
inline constexpr bool mdspan_is_miscompiled = false;
#endif

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_VIEW_MDSPAN_HPP
