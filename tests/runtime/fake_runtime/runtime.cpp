// The linker sends the calls of each function here. The _ptsz ones are those of a file with a
// default stream for each thread.

#include "runtime.hpp"

namespace {

cudaError_t use(cudaStream_t stream, cudaStream_t if_null, cudaError_t result = cudaSuccess) {
  machine.streams.push_back(stream != nullptr ? stream : if_null);
  return result;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// readability-named-parameter)
extern "C" {

cudaError_t __wrap_cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  *value = static_cast<int>(machine.reaches_pageable_memory);
  return attribute == cudaDevAttrPageableMemoryAccess ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t __wrap_cudaPointerGetAttributes(cudaPointerAttributes* attributes, void* address) {
  attributes->type = machine.memory;
  attributes->device = machine.gpu_of_memory;
  const bool mapped = machine.memory != cudaMemoryTypeUnregistered && machine.gpu_of_memory == 0;
  attributes->devicePointer = mapped ? address : nullptr;
  return cudaSuccess;
}

cudaError_t __wrap_cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus* status) {
  *status = machine.capture;
  return cudaSuccess;
}

cudaError_t __wrap_cudaStreamIsCapturing_ptsz(cudaStream_t stream,
                                              cudaStreamCaptureStatus* status) {
  return __wrap_cudaStreamIsCapturing(stream, status);
}

cudaError_t __wrap_cudaLaunchKernel(const void*, dim3, dim3, void**, size_t, cudaStream_t stream) {
  return use(stream, cudaStreamLegacy, machine.launch);
}

cudaError_t __wrap_cudaLaunchKernel_ptsz(const void*, dim3, dim3, void**, size_t,
                                         cudaStream_t stream) {
  return use(stream, cudaStreamPerThread, machine.launch);
}

cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t stream) {
  return use(stream, cudaStreamLegacy);
}

cudaError_t __wrap_cudaStreamSynchronize_ptsz(cudaStream_t stream) {
  return use(stream, cudaStreamPerThread);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// readability-named-parameter)
