// Asks the driver whether the GPU can reach a view. A kernel that faults would take the whole
// context with it.

#ifndef HSTDEV_DETAIL_TRANSFORM_REACH_HPP
#define HSTDEV_DETAIL_TRANSFORM_REACH_HPP

#include <hstdev/check.hpp>
#include <hstdev/detail/transform/arguments.hpp>

#include <cuda_runtime_api.h>
#include <string>

namespace hstdev::detail {

inline void require_success(cudaError_t code, const char* context = "hstdev::transform") {
  if (code != cudaSuccess) throw_cuda_error(code, context);
}

inline void require_launched(cudaError_t code) {
  require_success(code, code == cudaErrorInvalidResourceHandle
                            ? "hstdev::transform: the launch failed, as the stream is not one of "
                              "the current GPU; call cudaSetDevice with the stream's GPU first"
                            : "hstdev::transform: the launch failed");
}

inline cudaPointerAttributes attributes_of(const void* address) {
  cudaPointerAttributes attributes{};
  require_success(cudaPointerGetAttributes(&attributes, address));
  return attributes;
}

inline int current_gpu() {
  int device = 0;
  require_success(cudaGetDevice(&device));
  return device;
}

inline bool reaches_pageable_memory() {
  int answer = 0;
  require_success(cudaDeviceGetAttribute(&answer, cudaDevAttrPageableMemoryAccess, current_gpu()));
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
  // If the capture has been invalidated, the launch says so.
  return capture != cudaStreamCaptureStatusNone || reaches_pageable_memory();
}

[[noreturn]] inline void throw_unreachable(int position, const std::string& how) {
  throw cuda_error(cudaErrorInvalidDevicePointer, view_label(position) + how);
}

inline std::string why_unreachable(const void* address) {
  const cudaPointerAttributes attributes = attributes_of(address);
  if (attributes.type != cudaMemoryTypeDevice || attributes.device == current_gpu()) {
    return " is a device_view over memory that the GPU cannot reach, such as a host pointer";
  }
  return " is memory of GPU " + std::to_string(attributes.device) + ", which the current GPU " +
         std::to_string(current_gpu()) + " cannot reach; call cudaSetDevice first";
}

template <class View>
void require_reachable(const View& view, int position, cudaStream_t stream) {
  const auto* first = const_cast<const typename View::value_type*>(view.data_handle());
  if (!can_reach(first, stream)) throw_unreachable(position, why_unreachable(first));
  // A second query shows in the time of a small call, but hides behind a large kernel.
  constexpr size_t large = size_t{16} << 20;
  const size_t span = view.mapping().required_span_size();
  if (span * sizeof *first >= large && !can_reach(first + (span - 1), stream)) {
    throw_unreachable(position, " runs past the end of the memory that the GPU can reach");
  }
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_REACH_HPP
