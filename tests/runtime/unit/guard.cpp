// guard and with_hdc, where they must let a call through. diagnostics/mistakes has the other half.

#include <memory>
#include <string>

#include "support/callers.hpp"
#include "support/sides.hpp"
#include "support/types.hpp"

namespace body_guard {

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE constexpr int value_of(const T& x) {
  hstdev::guard<T, const T&, int>();
  return x.value();
}

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE constexpr int number_of(const T& x) {
  hstdev::guard<T>();
  return x.number;
}

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int thrice(const T& x) {
    int sum = 0;
    repeat(3, hstdev::with_hdc<hstdev::hdc<T>>([&](int /*i*/) { sum += x.value(); }));
    return sum;
  })

struct with_shared_type {
  HSTDEV_HOST_DEVICE int operator()() const {
    return value_of(shared_type{1}) + thrice(shared_type{10});
  }
};

namespace {
struct internal_type : host_type {};
}  // namespace

}  // namespace body_guard

TEMPLATE_LIST_TEST_CASE("a shared type passes guard and with_hdc", "", sides) {
  TestType::require();
  CHECK(TestType::template run<body_guard::with_shared_type>() == 31);
}

TEST_CASE("a host-only type passes on the host whatever its linkage") {
  struct local_type : host_type {};
  CHECK(body_guard::value_of(host_type{1}) == 1);
  CHECK(body_guard::value_of(body_guard::internal_type{{2}}) == 2);
  CHECK(body_guard::value_of(local_type{{3}}) == 3);
  CHECK(body_guard::thrice(untagged_type{4}) == 12);
}

#ifdef __CUDACC__
__global__ void guarded_kernel(int* out) {
  struct local_type : device_type {};
  *out = body_guard::value_of(local_type{{1}}) + body_guard::thrice(device_type{10});
}

TEST_CASE("a device-only type passes in a kernel") {
  require_gpu();
  CHECK(result_of(guarded_kernel) == 31);
}
#else
TEST_CASE("guard does nothing under a plain compiler") {
  CHECK(body_guard::value_of(device_type{1}) == 1);
}
#endif

TEST_CASE("guard does nothing in constant evaluation") {
  STATIC_CHECK(body_guard::number_of(device_type{5}) == 5);
  STATIC_CHECK(body_guard::number_of(host_type{6}) == 6);
}

TEST_CASE("with_hdc keeps the callable's signature and state") {
  std::string text;
  const auto append = hstdev::with_hdc<HDC::Hst>(
      [&](auto&&... parts) -> std::string& { return ((text += parts), ...); });
  STATIC_CHECK(hstdev::hdc<decltype(append)> == HDC::Hst);
  CHECK(&append("a", 'b') == &text);
  CHECK(text == "ab");

  auto next = hstdev::with_hdc<HDC::Hst>(
      [n = std::make_unique<int>(0), step = 0]() mutable { return *n += ++step; });
  CHECK(next() == 1);
  CHECK(next() == 3);
  STATIC_CHECK(!std::is_invocable_v<decltype(next), int>);
  STATIC_CHECK(!std::is_invocable_v<const decltype(next)&>);

  constexpr auto twice = hstdev::with_hdc<HDC::Hst>([](int x) { return 2 * x; });
  STATIC_CHECK(twice(4) == 8);
}
