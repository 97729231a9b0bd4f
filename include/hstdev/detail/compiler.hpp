// Every test for a compiler and every workaround for one, named by capability. The other headers
// ask for a capability and never for a compiler. docs/internals.md has the facts behind each.

#ifndef HSTDEV_DETAIL_COMPILER_HPP
#define HSTDEV_DETAIL_COMPILER_HPP

// MSVC leaves __cplusplus at 199711L unless it is given /Zc:__cplusplus.
#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#  error "hstdev needs C++20: compile with -std=c++20, or link the CMake target hstdev::hstdev"
#endif

// ---- Which sides exist, and which one this pass compiles ----------------------------------------

#if defined(__CUDACC__) || defined(__HIP__)
#  define HSTDEV_DETAIL_HAS_DEVICE 1
#  define HSTDEV_DETAIL_HOST __host__
#  define HSTDEV_DETAIL_DEVICE __device__
#else
#  define HSTDEV_DETAIL_HAS_DEVICE 0
#  define HSTDEV_DETAIL_HOST
#  define HSTDEV_DETAIL_DEVICE
#endif
#define HSTDEV_DETAIL_HOST_DEVICE HSTDEV_DETAIL_HOST HSTDEV_DETAIL_DEVICE

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#  define HSTDEV_DETAIL_DEVICE_PASS 1
#else
#  define HSTDEV_DETAIL_DEVICE_PASS 0
#endif

// nvcc also defines __NVCC__ for a .cpp file, which it only hands to the host compiler.
#if defined(__NVCC__) && defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#  define HSTDEV_DETAIL_NVCC 1
#else
#  define HSTDEV_DETAIL_NVCC 0
#endif

// NVRTC (13.0) rejects every host function, even a template that nothing uses.
#ifdef __CUDACC_RTC__
#  define HSTDEV_DETAIL_IF_HOST_EXISTS(...)
#else
#  define HSTDEV_DETAIL_IF_HOST_EXISTS(...) __VA_ARGS__
#endif

// clang (15 to 22) rejects a call to the wrong side exactly when it emits the caller for that side.
// nvcc (12.2 to 13.2) judges a __host__ __device__ function for both sides, used there or not.
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
#  define HSTDEV_DETAIL_CHECKS_WHEN_EMITTED 1
#else
#  define HSTDEV_DETAIL_CHECKS_WHEN_EMITTED 0
#endif

#ifdef __HIP__
#  define HSTDEV_DETAIL_COMPILER_NAMESPACE hstdev_built_as_hip
#elif defined(__CUDACC__)
#  define HSTDEV_DETAIL_COMPILER_NAMESPACE hstdev_built_as_cuda
#else
#  define HSTDEV_DETAIL_COMPILER_NAMESPACE hstdev_built_as_cpp
#endif

// ---- Libraries ----------------------------------------------------------------------------------

// NVRTC has no standard headers, so libcu++ stands in for them.
#ifdef __CUDACC_RTC__
#  include <cuda/std/cassert>
#  include <cuda/std/cstddef>
#  include <cuda/std/type_traits>
#  include <cuda/std/utility>
#  define HSTDEV_DETAIL_HAS_STANDARD_LIBRARY 0
namespace hstdev::detail {
namespace stl = ::cuda::std;
}
#else
#  include <stddef.h>  // the unqualified size_t, which NVRTC has built in

#  include <cassert>
#  include <compare>
#  include <cstddef>
#  include <type_traits>
#  include <utility>
#  define HSTDEV_DETAIL_HAS_STANDARD_LIBRARY 1
namespace hstdev::detail {
namespace stl = ::std;
}
#endif

// Unlike nvcc, hipcc (5.2) includes no runtime header unasked, and assert on the device needs it.
#ifdef __HIP__
#  include <hip/hip_runtime.h>
#endif

#if !defined(__HIP__) && !defined(__CUDACC_RTC__) && __has_include(<cuda/std/mdspan>)
#  define HSTDEV_DETAIL_HAS_MDSPAN 1
#else
#  define HSTDEV_DETAIL_HAS_MDSPAN 0
#endif

#if !defined(__HIP__) && !defined(__CUDACC_RTC__) && __has_include(<cuda_runtime_api.h>)
#  define HSTDEV_DETAIL_HAS_CUDA_RUNTIME 1
#else
#  define HSTDEV_DETAIL_HAS_CUDA_RUNTIME 0
#endif

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME && defined(__CUDACC__)
#  define HSTDEV_DETAIL_CAN_LAUNCH 1
#else
#  define HSTDEV_DETAIL_CAN_LAUNCH 0
#endif

#if (defined(__cpp_exceptions) || defined(_CPPUNWIND)) && !defined(__CUDACC_RTC__)
#  define HSTDEV_DETAIL_HAS_EXCEPTIONS 1
#else
#  define HSTDEV_DETAIL_HAS_EXCEPTIONS 0
#endif

// ---- Builtins -----------------------------------------------------------------------------------

// std::is_constant_evaluated is a host function, and clang 14 has no std::source_location.
#define HSTDEV_DETAIL_IS_CONSTANT_EVALUATED() __builtin_is_constant_evaluated()
#define HSTDEV_DETAIL_CALLER_FILE() __builtin_FILE()
#define HSTDEV_DETAIL_CALLER_LINE() __builtin_LINE()

#if defined(_MSC_VER) && !defined(__clang__)
#  define HSTDEV_DETAIL_SIGNATURE __FUNCSIG__
#  define HSTDEV_DETAIL_ALWAYS_INLINE __forceinline
#else
#  define HSTDEV_DETAIL_SIGNATURE __PRETTY_FUNCTION__
#  define HSTDEV_DETAIL_ALWAYS_INLINE __attribute__((always_inline)) inline
#endif

#if HSTDEV_DETAIL_NVCC
#  define HSTDEV_DETAIL_IS_DEVICE_LAMBDA(T) __nv_is_extended_device_lambda_closure_type(T)
#  define HSTDEV_DETAIL_IS_HOST_DEVICE_LAMBDA(T) __nv_is_extended_host_device_lambda_closure_type(T)
#else
#  define HSTDEV_DETAIL_IS_DEVICE_LAMBDA(T) false
#  define HSTDEV_DETAIL_IS_HOST_DEVICE_LAMBDA(T) false
#endif

// When it orders overloads, nvcc (12.2 to 13.2) takes the hdc<T> of two differently constrained T
// for different arguments of a concept, and the call for ambiguous. Inside decltype it does not.
// For templates only: on a member that is none, nvcc finds such a constraint unsatisfied.
#define HSTDEV_DETAIL_SUBSUMABLE(...) decltype(__VA_ARGS__{})

// The PTX load with a prefetch size needs sm_80.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#  define HSTDEV_DETAIL_HAS_CACHE_HINTS 1
#else
#  define HSTDEV_DETAIL_HAS_CACHE_HINTS 0
#endif

// ---- nvcc's check of execution spaces -----------------------------------------------------------

#if HSTDEV_DETAIL_NVCC || defined(__CUDACC_RTC__)
#  define HSTDEV_DETAIL_SPACE_CHECK_OFF _Pragma("nv_exec_check_disable")
#  define HSTDEV_DETAIL_SPACE_ERRORS_BEGIN \
    _Pragma("nv_diagnostic push") _Pragma("nv_diag_error 20011,20013,20014,20015")
#  define HSTDEV_DETAIL_SPACE_ERRORS_END _Pragma("nv_diagnostic pop")
#else
#  define HSTDEV_DETAIL_SPACE_CHECK_OFF
#  define HSTDEV_DETAIL_SPACE_ERRORS_BEGIN
#  define HSTDEV_DETAIL_SPACE_ERRORS_END
#endif

// ---- Failing the build when a call is emitted ---------------------------------------------------

// The error attribute (GCC, clang 14) fires on a call that survives optimisation, so the call must
// be neither inlined nor analysed away. GCC (12) warns about noipa on the declaration of an inline
// function, and inlines an unoptimised one that is __forceinline__. It cannot inline one for a CPU
// that does not exist, and says so instead. MSVC has no such attribute.
#if defined(__clang__)
#  define HSTDEV_DETAIL_ERROR_IF_CALLED(message) __attribute__((error(message), noinline))
#elif defined(__GNUC__) && defined(__x86_64__)
#  define HSTDEV_DETAIL_ERROR_IF_CALLED(message) \
    __attribute__((error(message), optimize("O0"), target("xop,avx512f")))
#elif defined(__GNUC__)
#  define HSTDEV_DETAIL_ERROR_IF_CALLED(message) __attribute__((error(message), noipa))
#else
#  define HSTDEV_DETAIL_ERROR_IF_CALLED(message)
#endif

#define HSTDEV_DETAIL_REFUSE_HOST_CALLER \
  HSTDEV_DETAIL_ERROR_IF_CALLED(         \
      "hstdev: host code calls a device-only function; call it from a kernel instead")
#define HSTDEV_DETAIL_REFUSE_DEVICE_CALLER                                                   \
  HSTDEV_DETAIL_ERROR_IF_CALLED(                                                             \
      "hstdev: device code uses a host-only type; if it can run there, give it the member: " \
      "static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;")

// nvcc (12.2 to 13.2) lets a host template call a __device__ function, and the program exits 1.
#if HSTDEV_DETAIL_NVCC && !HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_DETAIL_DEVICE_ONLY __device__ HSTDEV_DETAIL_REFUSE_HOST_CALLER
#else
#  define HSTDEV_DETAIL_DEVICE_ONLY HSTDEV_DETAIL_DEVICE
#endif

// The tags of the one-sided overloads of a dispatched function. clang checks the calls of a
// one-sided template that is never used, and so would reject most bodies. There each overload is
// tagged for both sides, which defers that check, and refuses callers on the wrong one.
#if !HSTDEV_DETAIL_CHECKS_WHEN_EMITTED
#  define HSTDEV_DETAIL_HOST_OVERLOAD HSTDEV_DETAIL_HOST
#  define HSTDEV_DETAIL_DEVICE_OVERLOAD HSTDEV_DETAIL_DEVICE_ONLY
#elif HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_DETAIL_HOST_OVERLOAD __host__ __device__ HSTDEV_DETAIL_REFUSE_DEVICE_CALLER
#  define HSTDEV_DETAIL_DEVICE_OVERLOAD __host__ __device__
#else
#  define HSTDEV_DETAIL_HOST_OVERLOAD __host__ __device__
#  define HSTDEV_DETAIL_DEVICE_OVERLOAD __host__ __device__ HSTDEV_DETAIL_REFUSE_HOST_CALLER
#endif

// A tripwire is a function template that this pass must not emit a call to. The last resort leaves
// it undefined, for the assembler or linker to miss. It cannot name the type then: nvcc (12.2,
// 13.0) aborts on an undefined function whose template argument has no external linkage.
// clang-format off
#if HSTDEV_DETAIL_CHECKS_WHEN_EMITTED
#  define HSTDEV_DETAIL_DEVICE_TRIPWIRE(name) __host__ void name() {}
#  define HSTDEV_DETAIL_HOST_TRIPWIRE(name, message) __device__ void name() {}
#  define HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T) T
#elif !HSTDEV_DETAIL_DEVICE_PASS && (defined(__GNUC__) || defined(__clang__))
#  define HSTDEV_DETAIL_HOST_TRIPWIRE(name, message) \
    HSTDEV_DETAIL_ERROR_IF_CALLED(message) void name() { __asm__ volatile(""); }
#  define HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T) T
#else
#  define HSTDEV_DETAIL_DEVICE_TRIPWIRE(name) __device__ void name();
#  define HSTDEV_DETAIL_HOST_TRIPWIRE(name, message) void name();
#  define HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T) void
#endif

// From nvcc 12.6 an asm operand can be a computed string, which puts a type's name into the error.
// ptxas quotes a string that it cannot parse, and from compute_90 on it parses a PTX-only target
// too. With -rdc it is also handed functions that no kernel reaches, so there the error is left to
// nvlink, as a missing symbol.
#if !HSTDEV_DETAIL_NVCC || __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1206
#  define HSTDEV_DETAIL_TRIP_DEVICE(tripwire, T, message) \
    error::tripwire<HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T)>()
#elif defined(__CUDACC_RDC__)
#  define HSTDEV_DETAIL_TRIP_DEVICE(tripwire, T, message)                                        \
    asm volatile("{ .extern .func hstdev_" #tripwire "__%0(); call hstdev_" #tripwire "__%0; }" \
                 ::"C"(spelled<T>::identifier))
#else
#  define HSTDEV_DETAIL_TRIP_DEVICE(tripwire, T, message) \
    asm volatile("\"" message "\";" ::"C"(spelled<T>::name))
#endif
// clang-format on

#endif  // HSTDEV_DETAIL_COMPILER_HPP
