// A generic RK4 and a sort, each written once. They run on the CPU with a std::vector, and in each
// thread of a kernel with an array, a span, a Thrust iterator and cuRAND. No type is tagged, and no
// lambda is wrapped.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <curand_kernel.h>
#include <thrust/iterator/counting_iterator.h>
#include <algorithm>
#include <cmath>
#include <cuda/std/span>
#include <random>
#include <vector>

HSTDEV_CONSTANT hstdev::hstdev_array weights{1.0F, 2.0F, 2.0F, 1.0F};
HSTDEV_CONSTANT hstdev::hstdev_array reaches{0.5F, 0.5F, 1.0F, 0.0F};

// One step of y' = f(y).
HSTDEV_DISPATCH((class State, class F), (hstdev::hdc<State>),
  void rk4(State& y, float dt, F&& f, hstdev::guarded<State> = {}) {
    const State start = y;
    State probe = y;
    for (std::size_t stage = 0; stage < weights.size(); ++stage) {
      const State slope = hstdev::invoke(f, probe);
      for (std::size_t i = 0; i < y.size(); ++i) {
        y[i] += dt / 6 * weights[stage] * slope[i];
        probe[i] = start[i] + dt * reaches[stage] * slope[i];
      }
    }
  })

HSTDEV_DISPATCH((class Iterator, class Less), (hstdev::hdc<Iterator>),
  void insertion_sort(Iterator first, Iterator last, Less&& less, hstdev::guarded<Iterator> = {}) {
    for (Iterator next = first; next != last; ++next) {
      const auto item = *next;
      Iterator hole = next;
      for (; hole != first && hstdev::invoke(less, item, hole[-1]); --hole) *hole = hole[-1];
      *hole = item;
    }
  })

// Where a spring with y'' = -k y is after one second, if it starts at rest.
HSTDEV_DISPATCH((class State), (hstdev::hdc<State>),
  float swing(float start, float k, hstdev::guarded<State> = {}) {
    State y{start, 0};
    for (int step = 0; step < 100; ++step) {
      rk4(y, 0.01F, [k](const State& s) { return State{s[1], -k * s[0]}; });
    }
    return y[0];
  })

// Lets springs swing from random starts, and orders them by where they end. A run holds the start,
// the stiffness and the end.
HSTDEV_DISPATCH((class State, class Runs, class Stiffness, class Random),
                (hstdev::hdc<State, Runs, Stiffness>),
  void simulate(Runs& runs, Stiffness k, Random&& random,
                hstdev::guarded<State, Runs, Stiffness> = {}) {
    for (float3& run : runs) {
      run.x = hstdev::invoke(random);
      run.y = static_cast<float>(*k++);
      run.z = swing<State>(run.x, run.y);
    }
    insertion_sort(runs.begin(), runs.end(), [](float3 a, float3 b) { return a.z < b.z; });
  })

constexpr int threads = 64;
constexpr std::size_t runs_each = 8;

__global__ void kernel(cuda::std::span<float3> all) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  auto mine = all.subspan(threadIdx.x * runs_each, runs_each);
  simulate<hstdev::hstdev_array<float, 2>>(mine, thrust::counting_iterator<int>(1),
                                           [&] { return curand_uniform(&state); });
}

bool is_right(const char* side, const std::vector<float3>& runs) {
  float error = 0;
  bool sorted = true;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto [start, k, end] = runs[i];
    error = std::max(error, std::abs(end - start * std::cos(std::sqrt(k))));
    sorted = sorted && (i % runs_each == 0 || runs[i - 1].z < end);
  }
  std::printf("%s: %zu runs, %s, largest error %.1e\n", side, runs.size(),
              sorted ? "sorted" : "not sorted", error);
  return sorted && error < 1e-5F;
}

int main() {
  std::mt19937 engine;  // NOLINT(*-random-generator-seed): every run checks the same numbers
  std::uniform_real_distribution<float> uniform;
  std::vector<float3> runs(runs_each);
  simulate<std::vector<float>>(runs, thrust::counting_iterator<int>(1),
                               [&] { return uniform(engine); });
  if (!is_right("CPU", runs)) return 1;

  if (report_missing_gpu()) return skipped;
  const device_buffer<float3> all(threads * runs_each);
  kernel<<<1, threads>>>({all.data(), all.size()});
  finish_kernel();
  return is_right("GPU", all.to_host()) ? 0 : 1;
}
