// nvcc 12.9 needs a switch of CCCL's, which hstdev can no longer set once mdspan is included.

#ifdef WITHOUT_THE_SWITCH
// since: 12.9
// before: 13.0
// error: hstdev: nvcc 12.9 .*pass -D_CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS
#  undef _CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS
#endif

#include <cuda/std/mdspan>
// This one comes second on purpose.
#include <hstdev/view.hpp>

__global__ void clear(hstdev::device_view<int> values) { values(0) = 0; }
