// c = a + b on the GPU, against Thrust and CUB. Prints Markdown tables, and writes sweep.csv.

#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>
#include <fstream>

#include "gpu_problem.hpp"

namespace {

class bench {
 public:
  bench() {
    cudaDeviceProp card{};
    int kilohertz = 0;
    hstdev::check(cudaGetDeviceProperties(&card, 0));
    hstdev::check(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 0));
    peak_ = 2e-6 * kilohertz * card.memoryBusWidth / 8;
    std::printf("%s, peak %.0f GB/s\n", card.name, peak_);
  }

  template <class T>
  void bandwidth(const char* type, bool misaligned) const {
    problem<T> p = line<T>(gibibyte);
    if (misaligned) p = {p.c + 1, p.a + 2, p.b + 3, 1, p.columns, 0};
    const auto times = on_device({add_.by_hstdev(p), add_.by_thrust(p), add_.by_cub(p)}, 1);
    const auto rate = [&](std::size_t rival) {
      return gigabytes_per_second(gibibyte, times[rival]);
    };
    std::printf("| %s | %s | %.0f | %.0f | %.0f | %.3f | %.0f%% |\n", type,
                misaligned ? "misaligned" : "aligned", rate(0), rate(1), rate(2),
                rate(0) / std::max(rate(1), rate(2)), 100 * rate(0) / peak_);
  }

  template <class T>
  void pitched(const char* type, std::size_t columns) const {
    // As cudaMallocPitch pads them.
    const std::size_t pitch = (columns * sizeof(T) + 511) / 512 * 512;
    const problem<T> flat = line<T>(gibibyte);
    const problem<T> p{flat.c, flat.a, flat.b, gibibyte / pitch, columns, pitch / sizeof(T)};
    const auto times = on_device({add_.by_hstdev_pitched(p), add_.by_hstdev(flat)}, 1);
    const double rate = gigabytes_per_second(p.size() * sizeof(T), times[0]);
    const double flat_rate = gigabytes_per_second(gibibyte, times[1]);
    std::printf("| %s | %zu | %zu | %.0f | %.0f | %.3f |\n", type, columns, p.pitch, rate,
                flat_rate, rate / flat_rate);
  }

  void latency() const {
    const problem<float> p = line<float>(1000 * sizeof(float));
    const job finish = [&] { hstdev::check(cudaStreamSynchronize(add_.stream())); };
    const auto times =
        interleaved_medians({add_.by_hstdev(p), add_.by_thrust(p), add_.by_raw_launch(p)},
                            [&](const job& rival) { return wall_time(rival, 2000, finish); });
    std::printf("| %.2f | %.2f | %.2f |\n", 1e6 * times[0], 1e6 * times[1], 1e6 * times[2]);
  }

  void sweep(std::ostream& csv) const {
    csv << "bytes,hstdev,thrust::transform,cub::DeviceTransform\n";
    for (std::size_t bytes = 1024; bytes <= gibibyte; bytes *= 2) {
      const problem<float> p = line<float>(bytes);
      const std::size_t calls = std::min<std::size_t>(gibibyte / bytes, 100);
      csv << bytes;
      for (const double t :
           on_device({add_.by_hstdev(p), add_.by_thrust(p), add_.by_cub(p)}, calls)) {
        csv << ',' << gigabytes_per_second(bytes, t);
      }
      csv << '\n';
    }
  }

 private:
  device_buffer<std::byte> a_{gibibyte + 64};
  device_buffer<std::byte> b_{gibibyte + 64};
  device_buffer<std::byte> c_{gibibyte + 64};
  rivals add_;
  double peak_ = 0;

  template <class T>
  [[nodiscard]] problem<T> line(std::size_t bytes) const {
    const auto typed = [](const auto& buffer) { return reinterpret_cast<T*>(buffer.data()); };
    return {typed(c_), typed(a_), typed(b_), 1, bytes / sizeof(T), 0};
  }

  [[nodiscard]] std::vector<double> on_device(const std::vector<job>& jobs,
                                              std::size_t calls) const {
    return gpu_medians(add_.stream(), jobs, calls);
  }
};

}  // namespace

int main() {
  if (report_missing_gpu()) return 1;
  const bench b;

  std::puts("\n| Type | Pointers | hstdev, GB/s | Thrust | CUB | To the faster | Of peak |");
  std::puts("|---|---|---|---|---|---|---|");
  for (const bool misaligned : {false, true}) {
    b.bandwidth<std::uint8_t>("uint8", misaligned);
    b.bandwidth<__half>("half", misaligned);
    b.bandwidth<float>("float", misaligned);
    b.bandwidth<double>("double", misaligned);
  }

  std::puts("\n| Type | Columns | Pitch | Pitched, GB/s | Contiguous | Ratio |");
  std::puts("|---|---|---|---|---|---|");
  b.pitched<std::uint8_t>("uint8", 30'001);
  b.pitched<__half>("half", 15'001);
  b.pitched<float>("float", 15'001);
  b.pitched<double>("double", 15'001);
  b.pitched<float>("float", 1000);
  b.pitched<std::uint8_t>("uint8", 1000);

  std::puts("\n| hstdev, µs a call | Thrust, `par_nosync` | Raw launch |\n|---|---|---|");
  b.latency();

  std::ofstream csv("sweep.csv");
  b.sweep(csv);
  return csv.flush() ? 0 : 1;
}
