// The parameter `guarded`, where it must let a call through. diagnostics/mistakes has the other
// half.

#include "support/guarded.hpp"

#include <type_traits>

#include "support/sides.hpp"

namespace with_parameter {

// Each call gives 1, but for the two constructors that say otherwise.
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  hstdev::hstdev_array<int, 12> call_each(guarded<T> = {}) {
    const T one{1};
    const holder<T> held(one);
    int at_exit = 0;
    { const at_scope_end<T> last{one, at_exit}; }
    return {value_of(one), number_of(one), declared_ahead(one), reader{}(one), held.get(),
            held.outside(), +held, at_exit, total(one), total() + total(shared_type{0}, one),
            holder<T>().get(), holder<T>(held).get()};
  })

constexpr hstdev::hstdev_array results{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 7, 2};

struct with_shared_type {
  HSTDEV_HOST_DEVICE auto operator()() const { return call_each<shared_type>(); }
};

}  // namespace with_parameter

TEMPLATE_LIST_TEST_CASE("a shared type passes guarded", "", sides) {
  TestType::require();
  CHECK(TestType::template run<with_parameter::with_shared_type>() == with_parameter::results);
}

TEST_CASE("a host-only type passes guarded on the host") {
  CHECK(with_parameter::call_each<host_type>() == with_parameter::results);
  CHECK(with_parameter::call_each<untagged_type>() == with_parameter::results);
}

#ifdef __CUDACC__
__global__ void call_each_in_kernel(hstdev::hstdev_array<int, 12>* out) {
  *out = with_parameter::call_each<device_type>();
}

TEST_CASE("a device-only type passes guarded in a kernel") {
  require_gpu();
  CHECK(result_of(call_each_in_kernel) == with_parameter::results);
}
#endif

TEST_CASE("guarded leaves a function constexpr and noexcept, and a constructor special") {
  using holder = with_parameter::holder<host_type>;
  STATIC_CHECK(with_parameter::number_of(host_type{5}) == 5);
  STATIC_CHECK(noexcept(with_parameter::number_of(host_type{5})));
  STATIC_CHECK(std::is_default_constructible_v<holder>);
  STATIC_CHECK(std::is_copy_constructible_v<holder>);
  STATIC_CHECK(std::is_empty_v<hstdev::guarded<host_type>>);
  STATIC_CHECK(std::is_trivially_copyable_v<hstdev::guarded<host_type>>);
}
