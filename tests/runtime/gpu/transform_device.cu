// What transform promises on the GPU alone: streams, graphs, 64-bit sizes and clean failures.

#include <array>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <future>

#include "support/layouts.hpp"
#include "support/memory.hpp"

#if __has_include(<cuda/stream>)
#  include <cuda/stream>
#elif CUDART_VERSION >= 12060
#  include <cuda/stream_ref>
#else
#  define NO_STREAM_REF
#endif

using Catch::Matchers::ContainsSubstring;
using hstdev::check;
using hstdev::device_view;

namespace {

class stream {
 public:
  stream() { check(cudaStreamCreate(&handle_)); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { static_cast<void>(cudaStreamDestroy(handle_)); }
  [[nodiscard]] cudaStream_t get() const { return handle_; }

 private:
  cudaStream_t handle_{};
};

struct ones {
  static constexpr std::size_t size = 1000;
  device_buffer<int> buffer{std::vector(size, 1)};
  device_view<int> view{buffer.data(), size};

  [[nodiscard]] bool are_now(int value) const {
    return buffer.to_host() == std::vector(size, value);
  }
};

// The failure before this wrote nothing and left nothing behind.
// No member of `ones`, because nvcc 13.0 hangs on Catch2's macros in one.
void check_next_call_works(const ones& x) {
  CHECK(cudaGetLastError() == cudaSuccess);
  CHECK(x.are_now(1));
  hstdev::transform(x.view, plus{}, x.view, x.view);
  CHECK(x.are_now(2));
}

struct five {
  __device__ std::uint8_t operator()() const { return 5; }
};

struct lookup_table {
  device_view<int> first;
  device_view<int, 1, cuda::std::layout_stride> second;
  int offset;
  __device__ int operator()(int i) const { return first(i) + second(i) + offset; }
};

__global__ void count_other_than(unsigned long long* count, device_view<std::uint8_t> bytes,
                                 std::uint8_t expected) {
  const std::size_t step = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < bytes.size(); i += step) {
    if (bytes(i) != expected) atomicAdd(count, 1ULL);
  }
}

unsigned long long other_than(std::uint8_t expected, device_view<std::uint8_t> bytes) {
  const device_buffer<unsigned long long> count(std::vector{0ULL});
  count_other_than<<<4096, 256>>>(count.data(), bytes, expected);
  finish_kernel();
  return count.to_host().front();
}

}  // namespace

TEST_CASE("transform covers more than 2^32 elements") {
  require_gpu();
  constexpr std::size_t rows = 65'537;
  constexpr std::size_t columns = 65'536;
  constexpr std::size_t size = rows * columns + 1000;
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total));
  if (available < 3 * size) SKIP("The GPU has too little memory");

  const device_buffer<std::uint8_t> a(size);
  const device_buffer<std::uint8_t> b(size + 1);
  const device_view<std::uint8_t> aligned(a.data(), size);
  const device_view<std::uint8_t> shifted(b.data() + 1, size);
  hstdev::transform(aligned, five{});
  CHECK(other_than(5, aligned) == 0);
  hstdev::transform(shifted, plus{}, aligned, aligned);
  CHECK(other_than(10, shifted) == 0);

  const device_view<std::uint8_t, 2, cuda::std::layout_left> transposed(b.data() + 1, rows,
                                                                        columns);
  const device_view<std::uint8_t, 2> matrix(a.data(), rows, columns);
  hstdev::transform(matrix, plus{}, matrix, transposed);
  CHECK(other_than(15, aligned) == 1000);

  // Backwards nothing is packed, so there are more than 2^32 threads too.
  const device_view<std::uint8_t, 1, layout_relaxed> reversed(b.data() + 1, {shape<1>(size), {-1}});
  hstdev::transform(aligned, plus{}, reversed, reversed);
  CHECK(other_than(20, aligned) == 0);
}

TEST_CASE("memory that the GPU cannot reach is an exception and no fault") {
  require_gpu();
  const ones x{};
  CHECK_THROWS_WITH(
      hstdev::transform(x.view, plus{}, x.view, device_view<int>(nullptr, ones::size)),
      ContainsSubstring("input 2 is a device_view over memory that the GPU cannot"));

  int reaches_pageable_memory = 0;
  check(cudaDeviceGetAttribute(&reaches_pageable_memory, cudaDevAttrPageableMemoryAccess, 0));
  std::vector<int> on_host(ones::size);
  const device_view<int> mistake(on_host.data(), ones::size);
  if (reaches_pageable_memory != 0) {
    hstdev::transform(mistake, plus{}, x.view, x.view);
    CHECK(on_host == std::vector(ones::size, 2));
  } else {
    CHECK_THROWS_WITH(hstdev::transform(mistake, plus{}, x.view, x.view),
                      ContainsSubstring("the output") && ContainsSubstring("a host pointer"));
    CHECK(on_host == std::vector(ones::size, 0));
    const device_view<int> too_long(x.buffer.data(), std::size_t{1} << 40);
    CHECK_THROWS_WITH(hstdev::transform(too_long, plus{}, too_long, too_long),
                      ContainsSubstring("runs past the end"));
  }
  check_next_call_works(x);
}

TEST_CASE("pinned host memory is within the GPU's reach") {
  require_gpu();
  const ones x{};
  int* pinned = nullptr;
  check(cudaMallocHost(&pinned, ones::size * sizeof(int)));
  hstdev::transform(device_view(pinned, ones::size), plus{}, x.view, x.view);
  CHECK(std::vector(pinned, pinned + ones::size) == std::vector(ones::size, 2));
  check(cudaFreeHost(pinned));
}

TEST_CASE("a failed launch is an exception") {
  require_gpu();
  const ones x{};
  const stream captured;
  // The legacy stream would have to wait for the one being captured, so it refuses the launch.
  check(cudaStreamBeginCapture(captured.get(), cudaStreamCaptureModeGlobal));
  CHECK_THROWS_WITH(hstdev::transform(cudaStreamLegacy, x.view, plus{}, x.view, x.view),
                    ContainsSubstring("the launch failed: cudaErrorStreamCaptureImplicit"));
  CHECK(cudaGetLastError() == cudaSuccess);
  cudaGraph_t graph{};
  CHECK_THROWS(check(cudaStreamEndCapture(captured.get(), &graph)));
  check_next_call_works(x);
}

TEST_CASE("an invalidated capture is named as the cause") {
  require_gpu();
  const stream own;
  check(cudaStreamBeginCapture(own.get(), cudaStreamCaptureModeGlobal));
  int* scratch = nullptr;
  check(cudaMallocAsync(&scratch, sizeof(int), own.get()));
  CHECK_THROWS(check(cudaStreamSynchronize(own.get())));
  const device_view<int> view(scratch, 1);
  CHECK_THROWS_WITH(hstdev::transform(own.get(), view, plus{}, view, view),
                    ContainsSubstring("cudaErrorStreamCaptureInvalidated"));
  cudaGraph_t graph{};
  CHECK_THROWS(check(cudaStreamEndCapture(own.get(), &graph)));
}

TEST_CASE("an earlier error of someone else's is neither reported nor cleared") {
  require_gpu();
  const ones x{};
  REQUIRE(cudaSetDevice(-1) == cudaErrorInvalidDevice);
  hstdev::transform(x.view, plus{}, x.view, x.view);
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
  CHECK(x.are_now(2));
}

TEST_CASE("without a GPU transform says so and writes nothing", "[.no_gpu]") {
  std::vector<int> values(4, 1);
  const device_view<int> view(values.data(), 4);
  CHECK_THROWS_WITH(hstdev::transform(view, plus{}, view, view),
                    ContainsSubstring("cudaErrorNoDevice") || ContainsSubstring("needs a driver"));
  CHECK(values == std::vector(4, 1));
}

TEST_CASE("host threads transform on their own streams") {
  require_gpu();
  // Made here, so that transform is the first CUDA call of each thread.
  const std::array<stream, 8> streams{};
  const std::array<ones, 8> data{};
  std::vector<std::future<void>> threads(data.size());
  for (std::size_t t = 0; t < threads.size(); ++t) {
    threads[t] = std::async(std::launch::async, [own = streams[t].get(), view = data[t].view] {
      for (int i = 0; i < 10; ++i) hstdev::transform(own, view, plus{}, view, view);
      check(cudaStreamSynchronize(own));
    });
  }
  for (auto& thread : threads) CHECK_NOTHROW(thread.get());
  for (const ones& x : data) CHECK(x.are_now(1024));
}

TEST_CASE("a stream is given in any of its forms") {
  require_gpu();
  const ones x{};
  const stream own;
  hstdev::transform(nullptr, x.view, plus{}, x.view, x.view);
  hstdev::transform(0, x.view, plus{}, x.view, x.view);  // NOLINT(*-use-nullptr): as users write it
#ifdef NO_STREAM_REF
  hstdev::transform(own, x.view, plus{}, x.view, x.view);
#else
  hstdev::transform(cuda::stream_ref(own.get()), x.view, plus{}, x.view, x.view);
#endif
  CHECK(x.are_now(8));
}

TEST_CASE("transform is captured in a graph with the graph's own memory") {
  require_gpu();
  const ones x{};
  const stream own;
  check(cudaStreamBeginCapture(own.get(), cudaStreamCaptureModeGlobal));
  int* scratch = nullptr;
  check(cudaMallocAsync(&scratch, ones::size * sizeof(int), own.get()));
  const device_view<int> doubled(scratch, ones::size);
  hstdev::transform(own.get(), doubled, plus{}, x.view, x.view);
  hstdev::transform(own.get(), x.view, plus{}, x.view, doubled);
  check(cudaFreeAsync(scratch, own.get()));
  cudaGraph_t graph{};
  check(cudaStreamEndCapture(own.get(), &graph));
  CHECK(x.are_now(1));

  cudaGraphExec_t executable{};
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  check(cudaGraphLaunch(executable, own.get()));
  check(cudaGraphLaunch(executable, own.get()));
  check(cudaStreamSynchronize(own.get()));
  CHECK(x.are_now(9));
  check(cudaGraphExecDestroy(executable));
  check(cudaGraphDestroy(graph));
}

TEST_CASE("the views in a functor arrive as they were sent") {
  require_gpu();
  const ones x{};
  const device_buffer<int> table(std::vector{10, 20, 300, 400});
  const cuda::std::layout_stride::mapping<cuda::std::dextents<std::size_t, 1>> every_third(
      cuda::std::dextents<std::size_t, 1>(2), cuda::std::array<std::size_t, 1>{3});
  const lookup_table sum{device_view(table.data(), 2), {table.data(), every_third}, 5};
  hstdev::transform(x.view, sum, x.view);
  CHECK(x.are_now(425));
}
