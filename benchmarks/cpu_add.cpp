// c = a + b on one CPU core, against std::transform and, with b transposed, against plain loops.

#include <hstdev/hstdev.hpp>

#include <cstdint>
#include <cstdio>
#include <stdexcept>

#include "measure.hpp"

namespace {

template <class T>
void compare(const char* type, const char* place, std::size_t bytes) {
  const std::size_t size = bytes / sizeof(T);
  std::vector<T> a(size);
  std::vector<T> b(size);
  std::vector<T> c(size);
  for (std::size_t i = 0; i < size; ++i) {
    a[i] = static_cast<T>(1 + i % 97);
    b[i] = static_cast<T>(i % 89);
  }

  const std::plus<T> plus;
  const std::vector<job> rivals{
      [&] {
        hstdev::transform(hstdev::host_view(c), plus, hstdev::host_view(a), hstdev::host_view(b));
      },
      [&] { std::transform(a.begin(), a.end(), b.begin(), c.begin(), plus); }};

  for (const job& rival : rivals) {
    std::ranges::fill(c, T{});
    rival();
    for (std::size_t i = 0; i < size; ++i) {
      if (c[i] != a[i] + b[i]) throw std::runtime_error("a wrong sum");
    }
  }

  const std::size_t calls = (std::size_t{256} << 20) / bytes;
  const auto times = interleaved_medians(rivals, [&](const job& j) { return wall_time(j, calls); });
  std::printf("| %s | %s | %.1f | %.1f | %.3f |\n", type, place,
              gigabytes_per_second(bytes, times[0]), gigabytes_per_second(bytes, times[1]),
              times[1] / times[0]);
}

void compare_transposed(std::size_t n) {
  std::vector<float> a(n * n);
  std::vector<float> b(n * n);
  std::vector<float> ours(n * n);
  std::vector<float> theirs(n * n);
  for (std::size_t i = 0; i < n * n; ++i) {
    a[i] = static_cast<float>(1 + i % 97);
    b[i] = static_cast<float>(i % 89);
  }

  const job by_hstdev = [&] {
    hstdev::transform(hstdev::host_view(ours.data(), n, n), std::plus{},
                      hstdev::host_view(a.data(), n, n),
                      hstdev::host_view<float, 2, cuda::std::layout_left>(b.data(), n, n));
  };
  const job by_loops = [&] {
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) theirs[i * n + j] = a[i * n + j] + b[j * n + i];
    }
  };
  const auto times =
      interleaved_medians({by_hstdev, by_loops}, [](const job& j) { return wall_time(j, 1); });
  if (ours != theirs) throw std::runtime_error("a wrong sum");
  std::printf("| %zu | %.1f | %.1f | %.2f |\n", n, 1e3 * times[0], 1e3 * times[1],
              times[1] / times[0]);
}

}  // namespace

int main() {
  std::puts("| Type | An array | hstdev, GB/s | `std::transform` | Ratio |\n|---|---|---|---|---|");
  compare<std::uint8_t>("uint8", "64 KiB", 64 << 10);
  compare<float>("float", "64 KiB", 64 << 10);
  compare<std::uint8_t>("uint8", "256 MiB", 256 << 20);
  compare<float>("float", "256 MiB", 256 << 20);

  std::puts("\n| Rows and columns | hstdev, ms | Two loops | Speed ratio |\n|---|---|---|---|");
  for (const std::size_t n : {4000U, 4096U, 6000U, 8192U}) compare_transposed(n);
}
