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

inline cudaPointerAttributes attributes_of(const void* address) {
  cudaPointerAttributes attributes{};
  require_success(cudaPointerGetAttributes(&attributes, address));
  return attributes;
}

inline bool reaches_pageable_memory() {
  int device = 0;
  int answer = 0;
  require_success(cudaGetDevice(&device));
  require_success(cudaDeviceGetAttribute(&answer, cudaDevAttrPageableMemoryAccess, device));
  return answer != 0;
}

inline bool can_reach(const void* address, cudaStream_t stream) {
  if (attributes_of(address).devicePointer == address) return address != nullptr;

  // A thread that has not used the GPU yet has no context, and so no device pointers. Asking about
  // the stream gives it one.
  cudaStreamCaptureStatus capture{};
  require_success(cudaStreamIsCapturing(stream, &capture));
  const cudaPointerAttributes attributes = attributes_of(address);
  if (attributes.type != cudaMemoryTypeUnregistered) return attributes.devicePointer == address;

  // What a graph allocates has an address before it has memory, and looks like any host pointer.
  return capture == cudaStreamCaptureStatusActive || reaches_pageable_memory();
}

[[noreturn]] inline void throw_unreachable(int position, const char* how) {
  throw cuda_error(cudaErrorInvalidDevicePointer, view_label(position) + how);
}

// A kernel that faults would take the whole context with it.
template <class View>
void require_reachable(const View& view, int position, cudaStream_t stream) {
  const auto* first = const_cast<const typename View::value_type*>(view.data_handle());
  if (!can_reach(first, stream)) {
    throw_unreachable(position,
                      " is a device_view over memory that the GPU cannot reach, such as "
                      "a host pointer");
  }
  // A second query shows in the time of a small call, but hides behind a large kernel.
  constexpr size_t large = size_t{16} << 20;
  const size_t span = view.mapping().required_span_size();
  if (span * sizeof *first >= large && !can_reach(first + (span - 1), stream)) {
    throw_unreachable(position, " runs past the end of the memory that the GPU can reach");
  }
}

// Whether every row of `operand` starts at a multiple of `count` elements.
template <class T, size_t Depth>
bool rows_are_aligned(size_t count, const strided_operand<T, Depth>& operand) {
  size_t bits = reinterpret_cast<std::uintptr_t>(operand.origin);
  for (size_t loop = 1; loop < Depth; ++loop) bits |= operand.stride[loop] * sizeof(T);
  return bits % (count * sizeof(T)) == 0;
}

template <size_t Width, bool Aligned, size_t Depth, class F, class... Operands>
void launch(cudaStream_t stream, const loop_nest<Depth>& loops, bool can_pack, F& f,
            Operands... operands) {
  work_split<Depth> split = split_rows<Width, Aligned>(loops, can_pack);
  const size_t threads = split.rows * split.threads;
  // Large blocks win only where all threads do the same, and fill the card many times over.
  const bool large = Aligned && Depth == 1 && threads >= (size_t{1} << 22);
  const unsigned block = large ? large_block : small_block;
  const size_t blocks = (threads + block - 1) / block;
  // Too many blocks must fail the launch, not wrap around.
  const unsigned grid = blocks < UINT_MAX ? static_cast<unsigned>(blocks) : UINT_MAX;

  // Unlike <<<>>>, this returns its own error and not someone else's earlier one.
  void* arguments[] = {&split, &f, &operands...};
  const auto* kernel =
      reinterpret_cast<const void*>(&transform_kernel<Width, Aligned, Depth, F, Operands...>);
  require_success(cudaLaunchKernel(kernel, grid, block, arguments, 0, stream),
                  "hstdev::transform: the launch failed");
}

template <size_t Depth, class F, class Out, class... In>
void transform_on_device(cudaStream_t stream, const loop_nest<Depth>& loops, F& f, const Out& out,
                         const In&... in) {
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
