// Each of Thrust's algorithms over a view's iterators, against the same over plain pointers.

#include <cstdint>
#include <cstdio>
#include <limits>
#include <stdexcept>

#include "measure.hpp"
#include "support/thrust_algorithms.hpp"

namespace {

// Temporary storage from a pool, since cudaMalloc takes longer than most of the algorithms.
struct pooled {
  using value_type = char;

  pooled() {
    cudaMemPool_t pool{};
    hstdev::check(cudaDeviceGetDefaultMemPool(&pool, 0));
    auto keep = std::numeric_limits<std::uint64_t>::max();
    hstdev::check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
  }

  static char* allocate(std::size_t bytes) {
    char* memory = nullptr;
    hstdev::check(cudaMallocAsync(&memory, bytes, nullptr));
    return memory;
  }
  static void deallocate(char* memory, std::size_t /*bytes*/) { cudaFreeAsync(memory, nullptr); }
};

template <class T>
void compare(const char* type) {
  const thrust_algorithms::arrays<T> arrays(std::size_t{1} << 27);
  const device_buffer<T> expected(arrays.outputs.size());
  const T* const first = arrays.outputs.data();
  const T* const last = first + arrays.outputs.size();
  pooled storage;
  arrays.for_each_call(thrust::device(storage), [&](const char* call, auto ours, auto peer) {
    arrays.reset_outputs();
    const std::size_t result = peer();
    thrust::copy(thrust::device, first, last, expected.data());
    arrays.reset_outputs();
    if (ours() != result || !thrust::equal(thrust::device, first, last, expected.data())) {
      throw std::runtime_error(std::string("a wrong result: ") + call);
    }
    const auto times = interleaved_medians({ours, peer}, [&](const job& rival) {
      arrays.reset_outputs();
      finish_kernel();
      return wall_time(rival, 1, finish_kernel);
    });
    std::printf("| `%s` | %s | %.0f | %.0f | %.3f |\n", call, type, 1e6 * times[0], 1e6 * times[1],
                times[1] / times[0]);
  });
}

}  // namespace

int main() {
  if (report_missing_gpu()) return 1;
  std::puts("\n| Call | Type | Views, µs | Pointers | Speed ratio |\n|---|---|---|---|---|");
  compare<std::uint32_t>("uint32");
  compare<std::uint8_t>("uint8");
}
