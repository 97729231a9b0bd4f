// Memory and views for the side that a test runs on.

#ifndef HSTDEV_TESTS_MEMORY_HPP
#define HSTDEV_TESTS_MEMORY_HPP

#include <hstdev/hstdev.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "support/sides.hpp"

template <class Side>
struct memory;

// What the real sides share.
struct real_memory {
  static void forbid(std::byte* /*first*/, std::size_t /*size*/) {}
};

template <>
struct memory<cpu> : real_memory {
  template <class T, std::size_t Rank = 1, class Layout = cuda::std::layout_right>
  using view = hstdev::host_view<T, Rank, Layout>;

  template <class T>
  class buffer {
   public:
    explicit buffer(std::size_t size) : values_(size) {}
    explicit buffer(std::vector<T> values) : values_(std::move(values)) {}
    T* data() { return values_.data(); }
    [[nodiscard]] std::vector<T> to_host() const { return values_; }

   private:
    std::vector<T> values_;
  };

  static void copy_in(std::byte* to, const std::byte* from, std::size_t size) {
    std::copy_n(from, size, to);
  }

  template <class... Args>
  static void transform(std::size_t /*enough_threads*/, const Args&... args) {
    hstdev::transform(args...);
  }
};

#ifdef __CUDACC__
template <>
struct memory<gpu> : real_memory {
  template <class T, std::size_t Rank = 1, class Layout = cuda::std::layout_right>
  using view = hstdev::device_view<T, Rank, Layout>;

  template <class T>
  using buffer = device_buffer<T>;

  static void copy_in(std::byte* to, const std::byte* from, std::size_t size) {
    hstdev::check(cudaMemcpy(to, from, size, cudaMemcpyHostToDevice));
  }

  // With one thread being enough, small views get the kernels that are meant for large ones.
  template <class Out, class F, class... In>
  static void transform(std::size_t enough_threads, const Out& out, F f, const In&... in) {
    const hstdev::detail::device_side side{cudaStreamLegacy, enough_threads};
    hstdev::detail::run_transform(side, out, f, in...);
    finish_kernel();
  }
};
#endif

struct plus {
  template <class T>
  HSTDEV_HOST_DEVICE T operator()(T a, T b) const {
    return static_cast<T>(a + b);
  }
};

#endif  // HSTDEV_TESTS_MEMORY_HPP
