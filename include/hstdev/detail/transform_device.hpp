// transform on the GPU: checks that it can reach the memory, picks a kernel and launches it.

#ifndef HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP
#define HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP

#include <hstdev/check.hpp>
#include <hstdev/detail/transform_arguments.hpp>
#include <hstdev/detail/transform_kernel.hpp>

#include <cuda_runtime.h>
#include <climits>
#include <cstdint>

namespace hstdev::detail {

inline void require_success(cudaError_t code, const char* context = "hstdev::transform") {
  if (code != cudaSuccess) throw_cuda_error(code, context);
}

inline bool can_reach(const void* address, cudaStream_t stream) {
  cudaPointerAttributes attributes{};
  require_success(cudaPointerGetAttributes(&attributes, address));
  if (address == nullptr) return false;
  if (attributes.type != cudaMemoryTypeUnregistered) return attributes.devicePointer == address;

  int device = 0;
  int reaches_pageable_memory = 0;
  require_success(cudaGetDevice(&device));
  require_success(
      cudaDeviceGetAttribute(&reaches_pageable_memory, cudaDevAttrPageableMemoryAccess, device));
  if (reaches_pageable_memory != 0) return true;

  // What a graph allocates has an address before it has memory, and looks like any host pointer.
  cudaStreamCaptureStatus capture{};
  require_success(cudaStreamIsCapturing(stream, &capture));
  return capture == cudaStreamCaptureStatusActive;
}

// A kernel that faults would take the whole context with it.
inline void require_reachable(const void* first, const void* last, int position,
                              cudaStream_t stream) {
  const bool starts_well = can_reach(first, stream);
  if (starts_well && can_reach(last, stream)) return;
  throw cuda_error(cudaErrorInvalidDevicePointer,
                   view_label(position) +
                       (starts_well ? " runs past the end of the memory that the GPU can reach"
                                    : " is a device_view over memory that the GPU cannot reach, "
                                      "such as a host pointer"));
}

template <class View>
void require_reachable(const View& view, int position, cudaStream_t stream) {
  const auto* first = const_cast<const typename View::value_type*>(view.data_handle());
  require_reachable(first, first + (view.mapping().required_span_size() - 1), position, stream);
}

// Whether every row of `operand` starts at a multiple of `count` elements.
template <class T, size_t Depth>
bool rows_are_aligned(size_t count, const strided_operand<T, Depth>& operand) {
  size_t bits = reinterpret_cast<std::uintptr_t>(operand.origin);
  for (size_t loop = 1; loop < Depth; ++loop) bits |= operand.stride[loop] * sizeof(T);
  return bits % (count * sizeof(T)) == 0;
}

template <size_t Width, bool Aligned, size_t Depth, class F, class... Operands>
void launch(cudaStream_t stream, const loop_nest<Depth>& loops, bool can_pack, const F& f,
            const Operands&... operands) {
  const row_split split = split_row<Width, Aligned, Depth>(loops.columns(), can_pack);
  const size_t threads = loops.rows() * split.threads;
  // Large blocks win only once there are enough of them to fill the card many times over.
  const unsigned block = Aligned && threads >= (size_t{1} << 22) ? large_block : small_block;
  const size_t blocks = (threads + block - 1) / block;

  cudaLaunchConfig_t config{};
  // Too many blocks must fail the launch, not wrap around.
  config.gridDim = dim3(blocks < UINT_MAX ? static_cast<unsigned>(blocks) : UINT_MAX);
  config.blockDim = dim3(block);
  config.stream = stream;
  require_success(
      cudaLaunchKernelEx(&config, transform_kernel<Width, Aligned, Depth, F, Operands...>, loops,
                         loops.rows(), split, f, operands...),
      "hstdev::transform: the launch failed");
}

template <size_t Depth, class F, class Out, class... In>
void transform_on_device(cudaStream_t stream, const loop_nest<Depth>& loops, const F& f,
                         const Out& out, const In&... in) {
  constexpr size_t width = pack_width<typename Out::element_type, typename In::element_type...>();
  if constexpr (width > 0 && Out::is_strided) {
    // No head aligns an output that is not at a multiple of its own size.
    const bool can_pack = rows_are_contiguous(out, in...) && rows_are_aligned(1, out);
    if ((rows_are_aligned(width, out) && ... && rows_are_aligned(width, in))) {
      detail::launch<width, true>(stream, loops, can_pack, f, out, in...);
    } else {
      detail::launch<width, false>(stream, loops, can_pack, f, out, in...);
    }
  } else {
    detail::launch<0, false>(stream, loops, false, f, out, in...);
  }
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP
