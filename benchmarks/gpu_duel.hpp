// One line of a table: a job of ours and its peer's, checked and then timed on the default stream.

#ifndef HSTDEV_BENCHMARKS_GPU_DUEL_HPP
#define HSTDEV_BENCHMARKS_GPU_DUEL_HPP

#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

#include <cstdio>
#include <stdexcept>
#include <string>

#include "gpu_support.hpp"
#include "gpu_timer.hpp"

// Small positive integers with no short period, which every type holds and adds exactly.
template <class T>
struct scattered {
  unsigned seed;
  __host__ __device__ T operator()(std::ptrdiff_t i) const {
    return static_cast<T>(1 + (static_cast<unsigned>(i) * seed >> 26));
  }
};

struct contestant {
  job run;
  double bytes = 1;  // where the two sides of a duel move different amounts
};

// Two inputs and an output of 1 GiB each.
class arena {
 public:
  template <class T>
  struct arrays {
    T* a;
    T* b;
    T* c;
  };

  template <class T>
  [[nodiscard]] arrays<T> filled_with() const {
    const arrays<T> typed{reinterpret_cast<T*>(a_.data()), reinterpret_cast<T*>(b_.data()),
                          reinterpret_cast<T*>(c_.data())};
    constexpr std::size_t size = gibibyte / sizeof(T);
    thrust::tabulate(thrust::device, typed.a, typed.a + size, scattered<T>{2654435761U});
    thrust::tabulate(thrust::device, typed.b, typed.b + size, scattered<T>{2246822519U});
    return typed;
  }

  static void print_heading() {
    std::puts("\n| What | Peer | hstdev, µs | The peer | Speed ratio |\n|---|---|---|---|---|");
  }

  // Our job must leave in the output what `reference` does, or else what the peer does.
  void duel(const char* what, const char* peer_name, const contestant& ours, const contestant& peer,
            const job& reference = {}) const {
    run_on_zeros(reference ? reference : peer.run);
    hstdev::check(cudaMemcpy(expected_.data(), c_.data(), gibibyte, cudaMemcpyDeviceToDevice));
    run_on_zeros(ours.run);
    if (!thrust::equal(thrust::device, c_.data(), c_.data() + words, expected_.data())) {
      throw std::runtime_error(std::string("a wrong result: ") + what);
    }
    const auto times = gpu_medians(nullptr, {ours.run, peer.run});
    std::printf("| %s | %s | %.0f | %.0f | %.3f |\n", what, peer_name, 1e6 * times[0],
                1e6 * times[1], (ours.bytes / times[0]) / (peer.bytes / times[1]));
  }

 private:
  static constexpr std::size_t words = gibibyte / sizeof(unsigned);
  device_buffer<unsigned> a_{words};
  device_buffer<unsigned> b_{words};
  device_buffer<unsigned> c_{words};
  device_buffer<unsigned> expected_{words};

  void run_on_zeros(const job& work) const {
    hstdev::check(cudaMemset(c_.data(), 0, gibibyte));
    work();
    finish_kernel();
  }
};

#endif  // HSTDEV_BENCHMARKS_GPU_DUEL_HPP
