// Times rivals in turn, so that a drift of the clocks meets them all alike.

#ifndef HSTDEV_BENCHMARKS_MEASURE_HPP
#define HSTDEV_BENCHMARKS_MEASURE_HPP

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

using job = std::function<void()>;

// The median of 21 rounds for each rival. `time(rival)` returns seconds.
template <class Time>
std::vector<double> interleaved_medians(const std::vector<job>& rivals, Time time) {
  constexpr std::size_t rounds = 21;
  std::vector<std::vector<double>> samples(rivals.size());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < rivals.size(); ++turn) {
      const std::size_t rival = (round + turn) % rivals.size();
      samples[rival].push_back(time(rivals[rival]));
    }
  }
  std::vector<double> medians;
  for (auto& times : samples) {
    std::ranges::sort(times);
    medians.push_back(times[rounds / 2]);
  }
  return medians;
}

// Seconds for one of `calls` calls, on the host's clock, up to the return of `finish`.
inline double wall_time(const job& rival, std::size_t calls, const job& finish = [] {}) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < calls; ++i) rival();
  finish();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return elapsed.count() / static_cast<double>(calls);
}

// An add reads two arrays and writes one.
inline double gigabytes_per_second(std::size_t bytes_per_array, double seconds) {
  return 3e-9 * static_cast<double>(bytes_per_array) / seconds;
}

#endif  // HSTDEV_BENCHMARKS_MEASURE_HPP
