// transform on the GPU: checks that it can reach the memory, and launches the kernel.

#ifndef HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP
#define HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP

#include <hstdev/check.hpp>
#include <hstdev/detail/transform/arguments.hpp>
#include <hstdev/detail/transform/thread.hpp>
#include <hstdev/detail/transform/work_split.hpp>

#include <cuda_runtime.h>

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

template <class Split, class F, class... Operands>
__global__ void __launch_bounds__(large_block)
    transform_kernel(Split split, F f, Operands... operands) {
  detail::run_thread(blockIdx.x * size_t{blockDim.x} + threadIdx.x, split, f, operands...);
}

template <class Split, class F, class... Operands>
void launch(cudaStream_t stream, Split split, F& f, Operands... operands) {
  const launch_shape shape = detail::shape_of(split);
  // Unlike <<<>>>, this returns its own error and not someone else's earlier one.
  void* arguments[] = {&split, &f, &operands...};
  const auto* kernel = reinterpret_cast<const void*>(&transform_kernel<Split, F, Operands...>);
  require_success(cudaLaunchKernel(kernel, shape.grid, shape.block, arguments, 0, stream),
                  "hstdev::transform: the launch failed");
}

struct device_side {
  cudaStream_t stream;

  template <class... Views>
  void require_reachable(const Views&... views) const {
    int position = 0;
    (detail::require_reachable(views, position++, stream), ...);
  }

  template <size_t Depth, class F, class... Operands>
  void run(const loop_nest<Depth>& loops, F& f, const Operands&... operands) const {
    detail::with_work_split([&](auto split) { detail::launch(stream, split, f, operands...); },
                            loops, operands...);
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP
