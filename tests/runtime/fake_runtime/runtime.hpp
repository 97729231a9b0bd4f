// What the fake CUDA runtime answers, and what it was asked to do.

#ifndef HSTDEV_TESTS_FAKE_RUNTIME_HPP
#define HSTDEV_TESTS_FAKE_RUNTIME_HPP

#include <cuda_runtime_api.h>

#include <vector>

// The current GPU is 0. Every pointer is of one kind.
struct fake_machine {
  cudaMemoryType memory = cudaMemoryTypeDevice;
  int gpu_of_memory = 0;
  bool reaches_pageable_memory = false;
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  cudaError_t launch = cudaSuccess;

  // The streams of the launches and the waits, a null one as its caller means it.
  std::vector<cudaStream_t> streams;
};

inline fake_machine machine;

#endif  // HSTDEV_TESTS_FAKE_RUNTIME_HPP
