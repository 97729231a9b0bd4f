// The parameter `guarded` refuses the wrong side in each kind of function, from code that has
// nvcc's check off. runtime/unit/guarded.cpp has the legal calls.

#include "support/guarded.hpp"

using namespace with_parameter;

struct vec2 {
  int number;
  HSTDEV_HOST_DEVICE int value() const { return number; }
};

template <class T>
struct enclosing {
  holder<T> member;
};

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int unchecked(const T& x, [[maybe_unused]] const holder<T>* held = nullptr) {
#ifdef UNCHECKED_CALLER
  // error: uses vec2, which is host-only.*give it the member: static constexpr|needs_an_hdc_tag
  return value_of(x);
#elif defined(DECLARED_AHEAD)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return declared_ahead(x);
#elif defined(CONSTANT_ARGUMENT)
  // flags: --expt-relaxed-constexpr
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return number_of(T{1});
#elif defined(MEMBER)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return held->get();
#elif defined(MEMBER_DEFINED_OUTSIDE)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return held->outside();
#elif defined(CALL_OPERATOR)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return reader{}(x);
#elif defined(CONSTRUCTOR)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return holder<T>(x).item.number;
#elif defined(DEFAULT_CONSTRUCTOR_OF_AN_ARRAY)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  const holder<T> several[2];
  return several[x.number].item.number;
#elif defined(COPY_CONSTRUCTOR_OF_A_MEMBER)
  // since: 12.6
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return enclosing<T>(*reinterpret_cast<const enclosing<T>*>(held)).member.item.number;
#elif defined(OPERATOR)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return +*held;
#elif defined(DESTRUCTOR)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  int count = 0;
  {
    const at_scope_end<T> last{x, count};
  }
  return count;
#elif defined(PACK)
  // error: uses vec2, which is host-only|needs_an_hdc_tag
  return total(shared_type{1}, x);
#else
  return x.value();
#endif
}

HSTDEV_DISPATCH((class F), (hstdev::hdc<F>),
  int call(const F& f, hstdev::guarded<F> = {}) { return f(); })

HSTDEV_UNCHECKED
template <class F>
HSTDEV_HOST_DEVICE int unchecked_call(const F& f) {
  return call(f);
}

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int unchecked_value(const T& x) {
  return value_of(x);
}

__global__ void kernel(int* out, const vec2* x, const holder<vec2>* held) {
  *out = unchecked(*x, held);
#ifdef DIRECT_CALL
  // error: ^.*error: calling a __host__ function.*a_class_without_an_hdc_tag_is_host_only
  *out = value_of(*x);
#elif defined(PLAIN_LAMBDA)
  // error: uses .*lambda.*state its sides with hstdev::with_hdc|plain_lambda_needs_with_hdc
  *out = unchecked_call([] { return 1; });
#elif defined(TAGGED_FOR_THE_HOST)
  // error: uses host_type, which is host-only by its tag|needs_an_hdc_tag_for_the_device
  *out = unchecked_value(host_type{1});
#else
  *out = unchecked_call(hstdev::with_hdc<HDC::Dev>([] { return 1; })) +
         unchecked_value(device_type{1});
#endif
}

int main() {
#ifdef DEVICE_TYPE_ON_HOST
  // error: hstdev: host code (uses a device-only type|calls a device-only function)
  return unchecked_value(device_type{1});
#else
  return unchecked_value(vec2{1}) + unchecked_call([] { return 1; });
#endif
}
