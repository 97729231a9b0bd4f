// Streams, several GPUs and shared page tables, as transform meets them.

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime.hpp"
#include "zero.hpp"

using Catch::Matchers::ContainsSubstring;

namespace {

int element = 0;
const hstdev::device_view<int> view(&element, 1);

// As RMM's cuda_stream_view.
struct converting_stream {
  operator cudaStream_t() const { return cudaStreamPerThread; }
};

}  // namespace

TEST_CASE("each file's transform uses that file's default stream") {
  machine = {};
  hstdev::transform(view, zero{});
  hstdev::transform(nullptr, view, zero{});
  CHECK(machine.streams == std::vector(3, cudaStreamLegacy));
  machine = {};
  clear_twice_per_thread(view);
  CHECK(machine.streams == std::vector(3, cudaStreamPerThread));
}

TEST_CASE("a stream is anything that converts to one") {
  machine = {};
  const converting_stream stream;
  hstdev::transform(stream, view, zero{});
  hstdev::transform(converting_stream{}, view, zero{});
  CHECK(machine.streams == std::vector(2, cudaStreamPerThread));
}

TEST_CASE("a stream of another GPU is named as the cause") {
  machine = {};
  machine.launch = cudaErrorInvalidResourceHandle;
  CHECK_THROWS_WITH(hstdev::transform(cudaStreamPerThread, view, zero{}),
                    ContainsSubstring("the stream is not one of the current GPU"));
}

TEST_CASE("memory of another GPU is named as the cause") {
  machine = {};
  machine.gpu_of_memory = 1;
  machine.reaches_pageable_memory = true;
  CHECK_THROWS_WITH(hstdev::transform(view, zero{}),
                    ContainsSubstring("the output is memory of GPU 1, which the current GPU 0"));
  CHECK(machine.streams.empty());
}

TEST_CASE("a host pointer passes only where the GPU reaches pageable memory") {
  machine = {};
  machine.memory = cudaMemoryTypeUnregistered;
  CHECK_THROWS_WITH(hstdev::transform(view, zero{}), ContainsSubstring("such as a host pointer"));
  machine.reaches_pageable_memory = true;
  CHECK_NOTHROW(hstdev::transform(view, zero{}));
}

TEST_CASE("an invalidated capture is not blamed on the graph's memory") {
  machine = {};
  machine.memory = cudaMemoryTypeUnregistered;
  machine.capture = cudaStreamCaptureStatusInvalidated;
  machine.launch = cudaErrorStreamCaptureInvalidated;
  CHECK_THROWS_WITH(hstdev::transform(cudaStreamPerThread, view, zero{}),
                    ContainsSubstring("the launch failed: cudaErrorStreamCaptureInvalidated"));
}
