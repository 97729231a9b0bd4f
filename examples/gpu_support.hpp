// What the examples, tests and benchmarks need beside hstdev: a GPU, and memory on it.

#ifndef HSTDEV_EXAMPLES_GPU_SUPPORT_HPP
#define HSTDEV_EXAMPLES_GPU_SUPPORT_HPP

#include <hstdev/check.hpp>

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

// Why no kernel can run here, or an empty string if one can.
inline std::string why_no_gpu() {
  try {
    int count = 0;
    hstdev::check(cudaGetDeviceCount(&count));
    return {};
  } catch (const hstdev::cuda_error& error) {
    const std::string what = error.what();
    return what.substr(what.find(": ") + 2);
  }
}

// Says so if there is no GPU. An example then exits with `skipped`, which CTest reports as such.
inline bool report_missing_gpu() {
  const std::string reason = why_no_gpu();
  if (!reason.empty()) std::printf("GPU half left out: %s\n", reason.c_str());
  return !reason.empty();
}

inline constexpr int skipped = 77;

inline void finish_kernel() {
  hstdev::check(cudaGetLastError());
  hstdev::check(cudaDeviceSynchronize());
}

// Stands in for thrust::device_vector, which takes several times as long to compile.
template <class T>
class device_buffer {
 public:
  explicit device_buffer(std::size_t size) : size_(size) {
    void* memory = nullptr;
    hstdev::check(cudaMalloc(&memory, size * sizeof(T)));
    data_.reset(static_cast<T*>(memory));
  }

  explicit device_buffer(const std::vector<T>& values) : device_buffer(values.size()) {
    hstdev::check(cudaMemcpy(data(), values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  [[nodiscard]] T* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> values(size_);
    hstdev::check(cudaMemcpy(values.data(), data(), size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  struct free_on_device {
    void operator()(T* memory) const { static_cast<void>(cudaFree(memory)); }
  };

  std::unique_ptr<T, free_on_device> data_;
  std::size_t size_;
};

// Runs `kernel(result, args...)` on one thread, and returns what it stored.
template <class T, class... Parameters, class... Args>
T result_of(void (*kernel)(T*, Parameters...), Args... args) {
  const device_buffer<T> result(std::vector<T>(1));
  kernel<<<1, 1>>>(result.data(), args...);
  finish_kernel();
  return result.to_host().front();
}

#endif  // HSTDEV_EXAMPLES_GPU_SUPPORT_HPP
