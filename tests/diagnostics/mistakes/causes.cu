// guard names the innermost type that keeps a call out of device code, and the fix that it can
// take.

#include <array>

#include "support/types.hpp"

// Only where they are needed, since each doubles the time of a build.
#if defined(INSIDE_THRUST)
#  include <thrust/device_ptr.h>
#  include <thrust/iterator/detail/normal_iterator.h>
#elif defined(INSIDE_LIBCUDACXX)
#  include <cuda/std/tuple>
#endif

struct other_shared_type {
  static constexpr HDC hdc = HDC::HstDev;
};
struct two_bases : shared_type, other_shared_type {};
struct two_bases_and_own_tag : two_bases {
  static constexpr HDC hdc = hstdev::hdc<shared_type, other_shared_type>;
};
class private_tag {
  [[maybe_unused]] static constexpr HDC hdc = HDC::HstDev;
};
struct version {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  auto operator<=>(const version&) const = default;
};

template <class T>
struct holder {
  static constexpr HDC hdc = hstdev::hdc<T>;
};

HSTDEV_UNCHECKED
template <class... Ts>
HSTDEV_HOST_DEVICE void use() {
  hstdev::guard<Ts...>();
}

__global__ void kernel([[maybe_unused]] int* out) {
  [[maybe_unused]] const auto lambda = [] {};
#ifdef INSIDE_THRUST
  // since: 12.6
  // error: uses untagged_type, which is host-only.*give it the member
  use<thrust::detail::normal_iterator<thrust::device_ptr<untagged_type>>>();
#elif defined(INSIDE_LIBCUDACXX)
  // since: 12.6
  // error: uses untagged_type, which is host-only
  use<cuda::std::tuple<decltype(lambda), int, cuda::std::pair<int, untagged_type*>>>();
#elif defined(INSIDE_A_TAGGED_CLASS)
  // since: 12.6
  // error: uses untagged_type, which is host-only
  use<hstdev::hstdev_array<holder<untagged_type[2]>, 1>>();
#elif defined(LOCAL_CLASS)
  // since: 12.6
  // error: uses .*local, which is host-only.*a local class inherits that from a base
  struct local {};
  use<local>();
#elif defined(TWO_BASES)
  // error: uses two_bases, .*from two bases.*state its own tag|needs_one_public_hdc_tag
  use<two_bases>();
#elif defined(TWO_BASES_WITH_RDC)
  // flags: -rdc=true
  // links
  // error: host_only_type_in_device_code_needs_one_public_hdc_tag
  use<two_bases>();
#elif defined(PRIVATE_TAG)
  // error: uses private_tag, .*is not public|needs_one_public_hdc_tag
  use<private_tag>();
#elif defined(TAGGED_FOR_THE_HOST)
  // error: uses host_type, which is host-only by its tag|needs_an_hdc_tag_for_the_device
  use<host_type>();
#elif defined(OF_THE_STANDARD_LIBRARY)
  // error: uses std::array.*host-only in its library.*specialise hstdev::hdc_of|pass_a_span
  use<std::array<int, 2>>();
#elif defined(FUNCTION_POINTER)
  // error: does not tell its side.*pass a lambda that calls the function|call_it_from_a_lambda
  use<int (*)(int)>();
#elif defined(LAMBDA_IN_A_TAGGED_CLASS)
  // error: uses .*lambda.*state its sides with hstdev::with_hdc|needs_with_hdc
  use<holder<decltype(lambda)>>();
#elif defined(THREE_WAY_COMPARISON)
  // error: compares version through <=>.*give the type an operator<|needs_operator_less
  *out = hstdev::hstdev_array{version{1}} < hstdev::hstdev_array{version{*out}};
#else
  struct local : other_shared_type {};
  use<local, two_bases_and_own_tag, decltype(lambda), holder<device_type>>();
  use<holder<decltype(hstdev::with_hdc<HDC::Dev>(lambda))>>();
#endif
}

int main() { use<two_bases, private_tag, int (*)(int), std::array<int, 2>>(); }
