// invoke lets a plain lambda pass, and no other callable on the wrong side.
// flags: --extended-lambda

#include <memory>
#include <string>

#include "support/callers.hpp"
#include "support/types.hpp"

struct untagged_functor {
  int operator()(int x) const { return x; }
};
struct host_functor : untagged_functor {
  static constexpr HDC hdc = HDC::Hst;
};
struct device_functor {
  static constexpr HDC hdc = HDC::Dev;
  __device__ int operator()(int x) const { return x; }
};

struct takes_anything {
  static constexpr HDC hdc = HDC::HstDev;
  template <class T>
  HSTDEV_HOST_DEVICE int operator()(const T& /*argument*/) const {
    return 1;
  }
};

int on_the_host(int x);

HSTDEV_DISPATCH((class T, class F), (hstdev::hdc<T>),
  int apply_to(T x, F&& f) { return hstdev::invoke(f, x); })

__global__ void kernel(int* out, [[maybe_unused]] void* object) {
#ifdef UNTAGGED_FUNCTOR
  // error: uses untagged_functor, which is host-only|needs_an_hdc_tag
  *out = apply_to(1, untagged_functor{});
#elif defined(HOST_FUNCTOR)
  // error: uses host_functor, which is host-only|needs_an_hdc_tag
  *out = apply_to(1, host_functor{});
#elif defined(FUNCTION_POINTER)
  // error: pass a lambda that calls the function|call_it_from_a_lambda
  *out = apply_to(1, *static_cast<int (**)(int)>(object));
#elif defined(MEMBER_FUNCTION)
  // error: pass a lambda that calls the function|call_it_from_a_lambda
  *out = apply_to(shared_type{}, &shared_type::value);
#elif defined(MEMBER_BEHIND_A_HOST_POINTER)
  // error: host-only in its library|pass_a_span_or_a_view
  *out = hstdev::invoke(&shared_type::number, *static_cast<std::unique_ptr<shared_type>*>(object));
#elif defined(HOST_OBJECT_AS_ARGUMENT)
  // error: host-only in its library|pass_a_span_or_a_view
  *out = hstdev::invoke(takes_anything{}, *static_cast<std::string*>(object));
#elif defined(HOST_OBJECT_INTO_A_LAMBDA)
  // error: calling a .*__device__ function.*lambda.* from a __host__ function.*call_on
  *out = hstdev::invoke([](const auto& /*text*/) { return 1; }, *static_cast<std::string*>(object));
#elif defined(HOST_CALL_IN_THE_LAMBDA)
  // error: calling a __host__ function.*on_the_host
  *out = apply_to(1, [](int x) { return on_the_host(x); });
#else
  *out = apply_to(1, device_functor{}) + apply_to(shared_type{}, &shared_type::number) +
         apply_to(shared_type{}, [](shared_type x) { return x.value(); }) +
         apply_to(1, takes_anything{});
#endif
}

int on_host() {
#ifdef DEVICE_FUNCTOR
  // error: hstdev: host code (uses|calls) a device-only
  return apply_to(1, device_functor{});
#elif defined(DEVICE_LAMBDA)
  // error: hstdev: host code (uses|calls) a device-only
  return apply_to(1, [] __device__(int x) -> int { return x; });
#elif defined(HOST_LAMBDA_INTO_A_KERNEL)
  // error: closure type for a lambda .* cannot be used in the template argument type
  launch([] { return on_the_host(1); });
  return 0;
#else
  return apply_to(1, host_functor{}) + apply_to(1, untagged_functor{}) + apply_to(1, on_the_host) +
         apply_to(1, [](int x) { return on_the_host(x); });
#endif
}
