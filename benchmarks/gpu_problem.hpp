// c = a + b on the GPU: the data, the rivals, and the check of what they compute.

#ifndef HSTDEV_BENCHMARKS_GPU_PROBLEM_HPP
#define HSTDEV_BENCHMARKS_GPU_PROBLEM_HPP

#include <hstdev/hstdev.hpp>

#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <cub/device/device_transform.cuh>
#include <cuda/functional>
#include <stdexcept>

#include "gpu_support.hpp"
#include "gpu_timer.hpp"

struct plus {
  template <class T>
  __host__ __device__ T operator()(T a, T b) const {
    return static_cast<T>(a + b);
  }
};

// The fast path of Thrust and CUB.
template <>
struct cuda::proclaims_copyable_arguments<plus> : cuda::std::true_type {};

template <class T>
struct problem {
  T* c;
  T* a;
  T* b;
  std::size_t rows;
  std::size_t columns;
  std::size_t pitch;

  [[nodiscard]] __host__ __device__ std::size_t size() const { return rows * columns; }
  [[nodiscard]] __device__ std::size_t offset(std::size_t i) const {
    return i / columns * pitch + i % columns;
  }
};

// Small integers, which every type holds and adds exactly. No sum is 0.
template <class T>
__global__ void reset(problem<T> p) {
  if (thread_index() >= p.size()) return;
  const std::size_t i = p.offset(thread_index());
  p.a[i] = static_cast<T>(static_cast<int>(1 + i % 97));
  p.b[i] = static_cast<T>(static_cast<int>(i % 89));
  p.c[i] = static_cast<T>(0);
}

template <class T>
__global__ void find_wrong_sum(int* found, problem<T> p) {
  if (thread_index() >= p.size()) return;
  const std::size_t i = p.offset(thread_index());
  if (p.c[i] != static_cast<T>(static_cast<int>(1 + i % 97 + i % 89))) *found = 1;
}

template <class T>
__global__ void add_one_each(problem<T> p) {
  const std::size_t i = thread_index();
  if (i < p.columns) p.c[i] = plus{}(p.a[i], p.b[i]);
}

class rivals {
 public:
  rivals() { hstdev::check(cudaStreamCreate(&stream_)); }
  rivals(const rivals&) = delete;
  rivals& operator=(const rivals&) = delete;
  ~rivals() { static_cast<void>(cudaStreamDestroy(stream_)); }

  [[nodiscard]] cudaStream_t stream() const { return stream_; }

  template <class T>
  job by_hstdev(problem<T> p) const {
    return checked(p, [p, s = stream_] {
      const auto view = [&](T* data) { return hstdev::device_view(data, p.columns); };
      hstdev::transform(s, view(p.c), plus{}, view(p.a), view(p.b));
    });
  }

  template <class T>
  job by_hstdev_pitched(problem<T> p) const {
    using view = hstdev::device_view<T, 2, cuda::std::layout_stride>;
    const typename view::mapping_type rows(typename view::extents_type(p.rows, p.columns),
                                           cuda::std::array<std::size_t, 2>{p.pitch, 1});
    return checked(p, [p, rows, s = stream_] {
      hstdev::transform(s, view(p.c, rows), plus{}, view(p.a, rows), view(p.b, rows));
    });
  }

  template <class T>
  job by_thrust(problem<T> p) const {
    return checked(p, [p, s = stream_] {
      thrust::transform(thrust::cuda::par_nosync.on(s), p.a, p.a + p.columns, p.b, p.c, plus{});
    });
  }

  template <class T>
  job by_cub(problem<T> p) const {
    return checked(p, [p, s = stream_] {
      hstdev::check(cub::DeviceTransform::Transform(cuda::std::tuple(p.a, p.b), p.c,
                                                    static_cast<long long>(p.columns), plus{}, s));
    });
  }

  template <class T>
  job by_raw_launch(problem<T> p) const {
    return checked(p, [p, s = stream_] {
      add_one_each<<<blocks_for(p.columns), 256, 0, s>>>(p);
      hstdev::check(cudaGetLastError());
    });
  }

 private:
  cudaStream_t stream_{};

  template <class T>
  static job checked(problem<T> p, job add) {
    const device_buffer<int> found(std::vector{0});
    reset<<<blocks_for(p.size()), 256>>>(p);
    finish_kernel();
    add();
    find_wrong_sum<<<blocks_for(p.size()), 256>>>(found.data(), p);
    finish_kernel();
    if (found.to_host().front() != 0) throw std::runtime_error("a wrong sum");
    return add;
  }
};

#endif  // HSTDEV_BENCHMARKS_GPU_PROBLEM_HPP
