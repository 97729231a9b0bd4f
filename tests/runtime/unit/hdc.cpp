// The rules of hstdev::hdc.

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "support/types.hpp"

using hstdev::hdc;

namespace rules {

enum plain_enum : char {};
enum class scoped_enum : char {};
union untagged_union {
  int number;
};
struct opaque;
struct opaque_on_device;
struct completed_later;

struct heir : device_type {};
struct foreign {};
struct heir_of_foreign : foreign {};
struct overruled : shared_type {};

struct integer_tag {
  static constexpr int hdc = 3;
};
struct data_member {
  HDC hdc;
};
struct constant_data_member {
  const HDC hdc;
};
struct mutable_tag {
  static inline HDC hdc = HDC::HstDev;
};
struct function_tag {
  static constexpr HDC hdc() { return HDC::HstDev; }
};
struct type_tag {
  using hdc = HDC;
};

// Only the toolkit's own types of these names are known.
struct float3 {};
namespace cuda::std {
template <class T>
struct optional {};
}  // namespace cuda::std

static_assert(hdc<completed_later*> == HDC::HstDev);
struct completed_later : device_type {};

}  // namespace rules

namespace cuda::mine {
template <class T>
struct array {};
}  // namespace cuda::mine

namespace thrust_extras {
struct plus {};
}  // namespace thrust_extras

struct cudaMemcpyLog {  // NOLINT(readability-identifier-naming): named like the runtime's
  std::string text;
};

template <>
struct hstdev::hdc_of<rules::foreign> : std::integral_constant<HDC, HDC::HstDev> {};
template <>
struct hstdev::hdc_of<rules::overruled> : std::integral_constant<HDC, HDC::Hst> {};
template <>
struct hstdev::hdc_of<rules::opaque_on_device> : std::integral_constant<HDC, HDC::Dev> {};

template <HDC Expected, class... Ts>
constexpr bool each_is = ((hdc<Ts> == Expected) && ...);  // NOLINT(*-c-style-cast): there is none

TEST_CASE("hdc of several types is their intersection") {
  STATIC_CHECK(hdc<> == HDC::HstDev);
  STATIC_CHECK(hdc<int, shared_type> == HDC::HstDev);
  STATIC_CHECK(hdc<shared_type, host_type> == HDC::Hst);
  STATIC_CHECK(hdc<device_type, int> == HDC::Dev);
  STATIC_CHECK(hdc<host_type, int, device_type> == HDC::None);
}

TEST_CASE("built-in types run anywhere but functions are host-only") {
  STATIC_CHECK(each_is<HDC::HstDev, void, bool, long double, std::nullptr_t, rules::plain_enum,
                       rules::scoped_enum, void*, int host_type::*>);
  STATIC_CHECK(each_is<HDC::Hst, void(), int (*)(int), int (&)(), int (shared_type::*)() const,
                       void (**)() noexcept>);
}

TEST_CASE("qualifiers and arrays and pointers follow their element") {
  using D = device_type;
  STATIC_CHECK(each_is<HDC::Dev, const D, volatile D, D&, const D&, D&&, D[2], const D[2][3], D[],
                       D(&)[2], D*, const D* const*, D(*)[]>);
  STATIC_CHECK(each_is<HDC::Hst, untagged_type*, untagged_type[2]>);
}

TEST_CASE("a pointer to an incomplete class runs anywhere") {
  STATIC_CHECK(each_is<HDC::HstDev, rules::opaque*, const rules::opaque**>);
  STATIC_CHECK(each_is<HDC::Dev, rules::opaque_on_device, rules::opaque_on_device*>);
  STATIC_CHECK(hdc<rules::completed_later> == HDC::Dev);
}

TEST_CASE("a class without a tag is host-only") {
  STATIC_CHECK(
      each_is<HDC::Hst, untagged_type, rules::untagged_union, std::string, std::vector<int>,
              std::array<int, 2>, rules::float3, rules::cuda::std::optional<int>>);
  STATIC_CHECK(
      each_is<HDC::Hst, rules::integer_tag, rules::data_member, rules::constant_data_member,
              rules::mutable_tag, rules::function_tag, rules::type_tag>);
}

TEST_CASE("a class is not taken for one of the toolkit that it resembles") {
  STATIC_CHECK(each_is<HDC::Hst, cuda::mine::array<int>, thrust_extras::plus, cudaMemcpyLog>);
}

TEST_CASE("a lambda is host-only unless clang compiles it for both sides") {
  [[maybe_unused]] const auto lambda = [] {};
#if defined(__clang__) && defined(__CUDA__)
  STATIC_CHECK(hdc<decltype(lambda)> == HDC::HstDev);
#else
  STATIC_CHECK(hdc<decltype(lambda)> == HDC::Hst);
#endif
}

TEST_CASE("a tag is inherited and hdc_of is not") {
  STATIC_CHECK(hdc<rules::heir> == HDC::Dev);
  STATIC_CHECK(hdc<const rules::foreign&> == HDC::HstDev);
  STATIC_CHECK(hdc<rules::heir_of_foreign> == HDC::Hst);
  STATIC_CHECK(hdc<rules::overruled> == HDC::Hst);
  STATIC_CHECK(hstdev::hdc_of<device_type>::value == HDC::Dev);
}

template <class T>
constexpr std::array concepts_of{hstdev::host_only<T>, hstdev::device_only<T>,
                                 hstdev::host_device<T>, hstdev::runs_on_host<T>,
                                 hstdev::runs_on_device<T>};

TEST_CASE("the concepts agree with hdc") {
  CHECK(concepts_of<host_type> == std::array{true, false, false, true, false});
  CHECK(concepts_of<device_type&> == std::array{false, true, false, false, true});
  CHECK(concepts_of<shared_type> == std::array{false, false, true, true, true});
}
