/// @file
/// CUDA errors as exceptions. This needs the CUDA runtime's headers.

#ifndef HSTDEV_CHECK_HPP
#define HSTDEV_CHECK_HPP

#include <hstdev/detail/config.hpp>
#include <hstdev/detail/stl.hpp>

#include <cuda_runtime_api.h>
#include <stdexcept>
#include <string>

namespace hstdev {

/// @ingroup views
/// A failed CUDA call. `what()` gives the place, the error's name and its text.
/// ```cpp
/// try {
///   hstdev::check(cudaSetDevice(-1));
/// } catch (const hstdev::cuda_error& error) {
///   std::printf("error %d: %s\n", error.code(), error.what());
/// }
/// ```
class cuda_error : public std::runtime_error {
 public:
  /// An error whose `what()` is `context`, then the name and text of `code`.
  cuda_error(cudaError_t code, const std::string& context)
      : std::runtime_error(context + ": " + cudaGetErrorName(code) + ": " +
                           cudaGetErrorString(code)),
        code_(code) {}

  /// What the runtime returned.
  [[nodiscard]] cudaError_t code() const noexcept { return code_; }

 private:
  cudaError_t code_;
};

namespace detail {

inline std::string cuda_version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

// The runtime's own text names neither version, and says "insufficient" when there is no driver.
inline std::string driver_versions() {
  int driver = 0;
  static_cast<void>(cudaDriverGetVersion(&driver));
  // Any driver of the toolkit's major version serves.
  return "this program needs a driver for CUDA " + std::to_string(CUDART_VERSION / 1000) +
         " or later, and " +
         (driver == 0 ? "none is installed" : "this one is for CUDA " + cuda_version_text(driver));
}

[[noreturn]] inline void throw_cuda_error(cudaError_t code, std::string context) {
  if (code == cudaErrorInsufficientDriver) context += ": " + driver_versions();
  // The exception reports it now, so the next cudaGetLastError must not.
  static_cast<void>(cudaGetLastError());
  throw cuda_error(code, context);
}

}  // namespace detail

/// @ingroup views
/// Throws hstdev::cuda_error, with the caller's file and line, unless `code` is `cudaSuccess`. It
/// is active in release builds too.
/// ```cpp
/// hstdev::check(cudaDeviceSynchronize());
/// ```
// The parentheses keep a function-like macro named check from expanding.
inline void(check)(cudaError_t code, const char* file = HSTDEV_DETAIL_CALLER_FILE(),
                   int line = HSTDEV_DETAIL_CALLER_LINE()) {
  if (code != cudaSuccess) detail::throw_cuda_error(code, file + (":" + std::to_string(line)));
}

}  // namespace hstdev

#endif  // HSTDEV_CHECK_HPP
