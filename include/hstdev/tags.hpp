/// @file
/// Annotations: macros that say on which side a function or a statement runs, under any compiler.
/// This header works from C++17 on.

#ifndef HSTDEV_TAGS_HPP
#define HSTDEV_TAGS_HPP

#include <hstdev/detail/config.hpp>
#include <hstdev/detail/error_attribute.hpp>
#include <hstdev/detail/preprocessor.hpp>

/// @addtogroup tags
/// @{

/// `__host__`, or nothing under a plain C++ compiler.
/// ```cpp
/// HSTDEV_HOST int parse(const char* text) { return std::stoi(text); }
/// ```
#define HSTDEV_HOST HSTDEV_DETAIL_HOST

/// `__device__`, or nothing under a plain C++ compiler. It is for lambdas and variables; on a
/// function, #HSTDEV_DEVICE_ONLY catches more.
/// ```cpp
/// HSTDEV_DEVICE int launches = 0;
/// ```
#define HSTDEV_DEVICE HSTDEV_DETAIL_DEVICE

/// `__host__ __device__`, or nothing under a plain C++ compiler. Leave it off a defaulted member,
/// which is compiled for whichever side calls it.
/// ```cpp
/// HSTDEV_HOST_DEVICE int square(int x) { return x * x; }
/// ```
#define HSTDEV_HOST_DEVICE HSTDEV_DETAIL_HOST_DEVICE

/// `__device__`, and a call from host code fails the build. With `__device__` alone, nvcc builds
/// such a call from a template, and the program exits with status 1 and no message.
/// ```cpp
/// HSTDEV_DEVICE_ONLY unsigned lane() { return threadIdx.x % 32; }
/// ```
#define HSTDEV_DEVICE_ONLY HSTDEV_DETAIL_DEVICE_ONLY

/// Declares a constant at namespace scope that both sides can index, bind to a reference and use in
/// constant expressions. It may stand in a header.
/// ```cpp
/// HSTDEV_CONSTANT hstdev::hstdev_array weights{1.0F, 2.0F, 2.0F, 1.0F};
/// ```
#define HSTDEV_CONSTANT [[maybe_unused]] HSTDEV_DETAIL_CONSTANT

/// @def HSTDEV_ON_HOST
/// A block of statements that only the host compiles, in a body that both sides share. It must not
/// launch a kernel template, which the device pass would never see.
/// [The audit](docs/audit/overview.md) catches that.
/// ```cpp
/// HSTDEV_ON_HOST(throw std::domain_error("negative");)
/// ```

/// @def HSTDEV_ON_DEVICE
/// A block of statements that only the device compiles, in a body that both sides share.
/// ```cpp
/// HSTDEV_ON_DEVICE(__trap();)
/// ```
// clang-format off
#if HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_ON_HOST(...) { HSTDEV_DETAIL_FOR_THE_OTHER_PASS(__VA_ARGS__) }
#  define HSTDEV_ON_DEVICE(...) { __VA_ARGS__; }
#else
#  define HSTDEV_ON_HOST(...) { __VA_ARGS__; }
#  define HSTDEV_ON_DEVICE(...) { HSTDEV_DETAIL_FOR_THE_OTHER_PASS(__VA_ARGS__) }
#endif
// clang-format on

/// The name of a namespace that differs between CUDA, HIP and plain C++ files. Put an inline
/// function whose body differs between them into it, or the linker keeps one body for all.
/// ```cpp
/// inline namespace HSTDEV_COMPILER_NAMESPACE {
/// inline int batch_size() {
/// #ifdef __CUDACC__
///   return 256;
/// #else
///   return 1;
/// #endif
/// }
/// }  // namespace HSTDEV_COMPILER_NAMESPACE
/// ```
#define HSTDEV_COMPILER_NAMESPACE HSTDEV_DETAIL_COMPILER_NAMESPACE

#ifdef HSTDEV_SHORT_TAGS
/// Short for #HSTDEV_HOST. Define `HSTDEV_SHORT_TAGS` before you include hstdev to get it.
/// ```cpp
/// HST DEV int cube(int x) { return x * x * x; }
/// ```
#  define HST HSTDEV_HOST

/// Short for #HSTDEV_DEVICE; see #HST.
#  define DEV HSTDEV_DEVICE
#endif

/// @}

#endif  // HSTDEV_TAGS_HPP
