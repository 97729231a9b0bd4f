// The types of the toolkit and libcu++. The core alone knows them, whichever header comes first.
// diagnostics/toolkit has many more, each against the truth.

#include <cuda/std/array>
#include <cuda/std/tuple>

#include "support/types.hpp"
// These come after hstdev, the ones above before it.
#include <catch2/catch_test_macros.hpp>
#include <cuda/std/complex>
#include <cuda/std/functional>
#include <cuda/std/mdspan>
#include <cuda/std/span>
#include <cuda/std/utility>

#if __has_include(<cuda/std/optional>)
#  include <cuda/std/optional>
#endif
#if __has_include(<cuda/std/variant>)
#  include <cuda/std/variant>
#endif
#if __has_include(<cuda/mdspan>)
#  include <cuda/mdspan>
#endif
#ifdef __CUDACC__
#  include <cuda_bf16.h>
#  include <cuda_fp16.h>
#  include <cuda_fp8.h>
#  if __has_include(<cuda_fp4.h>)
// That of CUDA 12.9 triggers this warning, and nvcc does not treat it as a system header.
#    pragma GCC diagnostic push
#    pragma GCC diagnostic ignored "-Wunused-parameter"
#    include <cuda_fp4.h>
#    pragma GCC diagnostic pop
#    include <cuda_fp6.h>
#  endif
#endif

using hstdev::hdc;
namespace cs = cuda::std;
using line = cs::dextents<int, 1>;

template <class T>
constexpr bool containers_follow =
    hdc<cs::array<T, 2>> == hdc<T> && hdc<cs::span<T>> == hdc<T> &&
    hdc<cs::span<const T, 3>> == hdc<T> && hdc<cs::pair<int, T>> == hdc<T> &&
    hdc<cs::tuple<char, T&, int>> == hdc<T> && hdc<cs::mdspan<T, line>> == hdc<T> &&
#if __has_include(<cuda/std/optional>)
    hdc<cs::optional<T>> == hdc<T> &&
#endif
#if __has_include(<cuda/std/variant>)
    hdc<cs::variant<cs::monostate, T, char>> == hdc<T> &&
#endif
    hdc<cs::array<cs::pair<hstdev::hstdev_array<cs::tuple<T>, 1>, int>, 2>> == hdc<T>;

TEST_CASE("libcu++ containers follow their elements to any depth") {
  STATIC_CHECK(containers_follow<int>);
  STATIC_CHECK(containers_follow<host_type>);
  STATIC_CHECK(containers_follow<device_type>);
  STATIC_CHECK(containers_follow<untagged_type>);
  STATIC_CHECK(hdc<cs::complex<float>, cs::tuple<>, line> == HDC::HstDev);
  STATIC_CHECK(hdc<cs::pair<host_type, device_type>> == HDC::None);
}

TEST_CASE("libcu++ functors and iterators follow their arguments") {
  STATIC_CHECK(hdc<cs::plus<>, cs::span<int>::iterator, cs::true_type> == HDC::HstDev);
  STATIC_CHECK(hdc<cs::span<untagged_type>::reverse_iterator> == HDC::Hst);
  STATIC_CHECK(hdc<cs::reference_wrapper<device_type>> == HDC::Dev);
  STATIC_CHECK(hdc<std::initializer_list<shared_type>> == HDC::HstDev);
}

// With this base on purpose: nvcc 12.9 misspells it if the trait has made it from a lambda's tag.
template <>
struct hstdev::hdc_of<cs::negate<short>> : std::integral_constant<HDC, HDC::Hst> {};

TEST_CASE("hdc_of overrules what is known of the toolkit") {
  STATIC_CHECK(hdc<cs::pair<int, cs::negate<short>>> == HDC::Hst);
}

struct family {
  static constexpr HDC hdc = HDC::Dev;
  static_assert(hstdev::hdc<cs::span<family>, cs::pair<int, family>> == HDC::Dev,
                "a tag counts while its class is still being defined");
};

#if CCCL_VERSION >= 3001000
TEST_CASE("CCCL's sided mdspans have their side") {
  STATIC_CHECK(hdc<cuda::host_mdspan<int, line>> == HDC::Hst);
  STATIC_CHECK(hdc<cuda::device_mdspan<int, line>> == HDC::Dev);
  STATIC_CHECK(hdc<cuda::managed_mdspan<int, line>> == HDC::HstDev);
}
#endif

#ifdef __CUDACC__
TEST_CASE("the toolkit's value types run anywhere") {
  STATIC_CHECK(hdc<float3, uchar1, ulonglong2, int4, dim3, cudaStream_t> == HDC::HstDev);
  STATIC_CHECK(hdc<half, __half2, __nv_bfloat16, __nv_bfloat162> == HDC::HstDev);
  STATIC_CHECK(hdc<__nv_fp8_e4m3, __nv_fp8x2_e5m2, __nv_fp8x4_e4m3> == HDC::HstDev);
#  if __has_include(<cuda_fp4.h>)
  STATIC_CHECK(hdc<__nv_fp4_e2m1, __nv_fp6x2_e3m2, __nv_fp8_e8m0> == HDC::HstDev);
#  endif
  STATIC_CHECK(hdc<cudaDeviceProp> == HDC::HstDev);
#  if CUDART_VERSION >= 13000
  STATIC_CHECK(hdc<double4_16a, long4_32a> == HDC::HstDev);
#  endif
}
#endif
