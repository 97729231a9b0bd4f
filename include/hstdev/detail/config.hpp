// Detects the compiler, the pass and the libraries, and names what each can do. It includes
// nothing. The other headers ask for a capability, never for a compiler.

#ifndef HSTDEV_DETAIL_CONFIG_HPP
#define HSTDEV_DETAIL_CONFIG_HPP

// MSVC leaves __cplusplus at 199711L unless it is given /Zc:__cplusplus.
#ifdef _MSVC_LANG
#  define HSTDEV_DETAIL_CXX_STANDARD _MSVC_LANG
#else
#  define HSTDEV_DETAIL_CXX_STANDARD __cplusplus
#endif

#if HSTDEV_DETAIL_CXX_STANDARD < 201703L
#  error "hstdev needs C++20, and <hstdev/tags.hpp> alone needs C++17: compile with -std=c++20"
#endif

// It compiles both sides in one pass, so the preprocessor cannot tell them apart.
#ifdef _NVHPC_CUDA
#  error "hstdev does not support nvc++ -cuda, which would drop HSTDEV_ON_DEVICE blocks: use nvcc"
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

#ifdef __HIP__
#  define HSTDEV_DETAIL_HIP 1
#else
#  define HSTDEV_DETAIL_HIP 0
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
// nvcc (12.2 to 13.2) checks a __host__ __device__ function for both sides, used there or not.
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
#  define HSTDEV_DETAIL_CHECKS_WHEN_EMITTED 1
#else
#  define HSTDEV_DETAIL_CHECKS_WHEN_EMITTED 0
#endif

// Whether `-E` can print this pass in place of all: nvcc prints the device's, and clang the host's.
// ccache hashes that output.
#if (HSTDEV_DETAIL_NVCC && HSTDEV_DETAIL_DEVICE_PASS) || HSTDEV_DETAIL_CHECKS_WHEN_EMITTED
#  define HSTDEV_DETAIL_CACHES_HASH_THIS_PASS 1
#else
#  define HSTDEV_DETAIL_CACHES_HASH_THIS_PASS 0
#endif

#ifdef __HIP__
#  define HSTDEV_DETAIL_COMPILER_NAMESPACE hstdev_built_as_hip
#elif defined(__CUDACC__)
#  define HSTDEV_DETAIL_COMPILER_NAMESPACE hstdev_built_as_cuda
#else
#  define HSTDEV_DETAIL_COMPILER_NAMESPACE hstdev_built_as_cpp
#endif

// ---- Libraries ----------------------------------------------------------------------------------

#ifdef __CUDACC_RTC__
#  define HSTDEV_DETAIL_HAS_STANDARD_LIBRARY 0
#else
#  define HSTDEV_DETAIL_HAS_STANDARD_LIBRARY 1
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

// What a null stream means is set for each file, so what uses it needs a name for each meaning.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#  define HSTDEV_DETAIL_DEFAULT_STREAM cudaStreamPerThread
#  define HSTDEV_DETAIL_STREAM_NAMESPACE per_thread_stream
#else
#  define HSTDEV_DETAIL_DEFAULT_STREAM cudaStreamLegacy
#  define HSTDEV_DETAIL_STREAM_NAMESPACE legacy_stream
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

#if HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_DETAIL_UNROLL _Pragma("unroll")
#  define HSTDEV_DETAIL_NO_UNROLL _Pragma("unroll 1")
#else
#  define HSTDEV_DETAIL_UNROLL
#  define HSTDEV_DETAIL_NO_UNROLL
#endif

// nvcc's device code cannot refer to a host's constant, and takes an inline variable only when it
// is relocatable. clang gives the device a copy by itself.
#if HSTDEV_DETAIL_CHECKS_WHEN_EMITTED || !HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_DETAIL_CONSTANT inline constexpr
#elif defined(__CUDACC_RDC__)
#  define HSTDEV_DETAIL_CONSTANT inline __device__ constexpr
#else
#  define HSTDEV_DETAIL_CONSTANT __device__ constexpr
#endif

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

// nvcc gives these as it parses a template, whether or not anything calls it: a variable that this
// pass leaves unused (177, 550), and a device variable in a function for the host (20091, 20092).
#if HSTDEV_DETAIL_NVCC || defined(__CUDACC_RTC__)
#  define HSTDEV_DETAIL_EARLY_WARNINGS_OFF \
    _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 177,550,20091,20092")
#  define HSTDEV_DETAIL_EARLY_WARNINGS_BACK _Pragma("nv_diagnostic pop")
#else
#  define HSTDEV_DETAIL_EARLY_WARNINGS_OFF
#  define HSTDEV_DETAIL_EARLY_WARNINGS_BACK
#endif

// Whether device code may call the constexpr functions of the standard library.
#if defined(__CUDACC_RELAXED_CONSTEXPR__) || !HSTDEV_DETAIL_NVCC
#  define HSTDEV_DETAIL_CONSTEXPR_RUNS_ANYWHERE 1
#else
#  define HSTDEV_DETAIL_CONSTEXPR_RUNS_ANYWHERE 0
#endif

// nvcc drops these reports, errors included, where the call is in a system header, and ours become
// such unasked: under /usr/local, or beside another package. A GNU line marker ends that status for
// the rest of a file. It cannot come from a macro, so each header that calls a user's code has one.
#if HSTDEV_DETAIL_NVCC && defined(__GNUC__)
#  define HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER 1
#else
#  define HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER 0
#endif

// ---- What can fail a build when a call is emitted -----------------------------------------------

// GCC has the attribute, as has clang from 14 on. MSVC has none.
#ifndef HSTDEV_USE_ERROR_ATTRIBUTE
#  if defined(__GNUC__) || defined(__clang__)
#    define HSTDEV_USE_ERROR_ATTRIBUTE 1
#  else
#    define HSTDEV_USE_ERROR_ATTRIBUTE 0
#  endif
#endif

// These keep a call from being inlined or analysed away. GCC (12) warns about noipa on the
// declaration of an inline function, and inlines an unoptimised one that is __forceinline__. It
// cannot inline one for a CPU that does not exist, and says so instead.
#if defined(__clang__)
#  define HSTDEV_DETAIL_KEEP_CALLS noinline
#elif defined(__x86_64__)
#  define HSTDEV_DETAIL_KEEP_CALLS optimize("O0"), target("xop,avx512f")
#else
#  define HSTDEV_DETAIL_KEEP_CALLS noipa
#endif

#if HSTDEV_DETAIL_NVCC && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1206
#  define HSTDEV_DETAIL_HAS_ASM_STRING_OPERANDS 1
#else
#  define HSTDEV_DETAIL_HAS_ASM_STRING_OPERANDS 0
#endif

#ifdef __CUDACC_RDC__
#  define HSTDEV_DETAIL_RELOCATABLE_DEVICE_CODE 1
#else
#  define HSTDEV_DETAIL_RELOCATABLE_DEVICE_CODE 0
#endif

#endif  // HSTDEV_DETAIL_CONFIG_HPP
