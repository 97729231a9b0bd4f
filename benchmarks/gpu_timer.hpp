// Times jobs on the GPU's own clock.

#ifndef HSTDEV_BENCHMARKS_GPU_TIMER_HPP
#define HSTDEV_BENCHMARKS_GPU_TIMER_HPP

#include <hstdev/check.hpp>

#include <cstddef>
#include <vector>

#include "measure.hpp"

inline constexpr std::size_t gibibyte = std::size_t{1} << 30;

inline __device__ std::size_t thread_index() {
  return blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
}

inline unsigned blocks_for(std::size_t threads) {
  return static_cast<unsigned>((threads + 255) / 256);
}

// The median seconds for one of `calls` calls of each job, which enqueues its work on `stream`.
inline std::vector<double> gpu_medians(cudaStream_t stream, const std::vector<job>& jobs,
                                       std::size_t calls = 1) {
  cudaEvent_t start{};
  cudaEvent_t stop{};
  hstdev::check(cudaEventCreate(&start));
  hstdev::check(cudaEventCreate(&stop));
  auto medians = interleaved_medians(jobs, [&](const job& rival) {
    // A first call keeps the GPU busy while the timed ones are enqueued.
    rival();
    hstdev::check(cudaEventRecord(start, stream));
    for (std::size_t i = 0; i < calls; ++i) rival();
    hstdev::check(cudaEventRecord(stop, stream));
    hstdev::check(cudaEventSynchronize(stop));
    float milliseconds = 0;
    hstdev::check(cudaEventElapsedTime(&milliseconds, start, stop));
    return 1e-3 * milliseconds / static_cast<double>(calls);
  });
  hstdev::check(cudaEventDestroy(start));
  hstdev::check(cudaEventDestroy(stop));
  return medians;
}

#endif  // HSTDEV_BENCHMARKS_GPU_TIMER_HPP
