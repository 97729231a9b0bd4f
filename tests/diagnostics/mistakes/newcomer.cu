// A newcomer's mistakes, and what nvcc says to each. docs/errors.md goes from there to the fix.

#include "support/functors.hpp"

struct integer_tag : untagged_type {
  static constexpr int hdc = 3;
};
struct mistagged : untagged_type {
  static constexpr HDC hdc = HDC::HstDev;
};
struct constexpr_host {
  constexpr int value() const { return 1; }
};
struct constexpr_device {
  __device__ constexpr int value() const { return 1; }
};
struct host_assigned {
  host_assigned& operator=(const host_assigned& other);
};
struct incomplete;
struct foreign {};

#ifdef CXX17
// flags: -std=c++17
// error: hstdev needs C\+\+20: compile with -std=c\+\+20
#elif defined(INCOMPLETE_TYPE)
// error: hstdev: cannot tell where an incomplete class may run.*include its definition
// error: T=incomplete
constexpr HDC sides = hstdev::hdc<incomplete>;
#elif defined(HDC_OF_OF_WRONG_TYPE)
// error: hstdev: a specialisation of hdc_of needs the member: static constexpr hstdev::HDC value
// error: T=foreign
template <>
struct hstdev::hdc_of<foreign> : std::true_type {};
constexpr HDC sides = hstdev::hdc<foreign>;
#elif defined(HDC_OF_AFTER_USE)
// error: explicit specialization of class "hstdev::hdc_of<foreign>" must precede its first use
constexpr HDC sides = hstdev::hdc<foreign>;
template <>
struct hstdev::hdc_of<foreign> : std::integral_constant<HDC, HDC::HstDev> {};
#elif defined(BARE_PARAMETERS)
// error: hstdev: put each of the first two arguments .* in its own parentheses
HSTDEV_DISPATCH(class A, class B, (hstdev::hdc<A, B>), void f(A, B) {})
#elif defined(BARE_EXPRESSION)
// error: hstdev: put each of the first two arguments .* in its own parentheses
HSTDEV_DISPATCH((class A, class B), hstdev::hdc<A, B>, void f(A, B) {})
#elif defined(BARE_DECLARATOR)
// error: hstdev: put each of the first two arguments .* in its own parentheses
template <class T>
struct box {
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), ~box(), {})
};
#elif defined(DEFAULTED_MEMBER)
// error: hstdev: a defaulted member needs no dispatch.* write it without any macro
template <class T>
struct box {
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (box()), = default;)
};
#elif defined(CLAUSE_IN_DECLARATOR)
// error: hstdev: write the requires clause after the parentheses of the declarator
template <class T, int N>
struct vec {
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (T z() const requires(N >= 3)), { return {}; })
};
#else
static_assert(hstdev::host_device<incomplete*>);
#endif

HSTDEV_DISPATCH((class A, class B), (hstdev::hdc<A, B>),
  int add(A a, B b) { return a.value() + b.value(); })

template <class T>
__host__ __device__ int plain_template(T x) {
  return x.value();
}

template <class T>
__host__ __device__ auto deduced_template(T x) {
  return x.value();
}

[[maybe_unused]] constexpr int host_table[] = {1, 2};
HSTDEV_CONSTANT int shared_table[] = {1, 2};

__global__ void kernel(int* out) {
#ifdef UNTAGGED_IN_KERNEL
  // error: calling a __host__ function.*times_value.*untagged_type.* from a __global__ function
  *out = times_value(untagged_type{}, 1);
#elif defined(UNTAGGED_IN_KERNEL_GUARDED)
  // since: 12.6
  // error: device code uses untagged_type, which is host-only.*give it the member: static constexpr
  *out = multiply<untagged_type>{}(1);
#elif defined(UNTAGGED_IN_KERNEL_WITH_RDC)
  // since: 12.6
  // flags: -rdc=true
  // links
  // error: host_only_type_in_device_code_needs_an_hdc_tag__untagged_type
  *out = multiply<untagged_type>{}(1);
#elif defined(TAG_OF_WRONG_TYPE)
  // since: 12.6
  // error: uses integer_tag, .* hdc is no tag, as it is not a static constexpr hstdev::HDC
  *out = multiply<integer_tag>{}(1);
#elif defined(WRONG_TAG)
  // error: error: calling a __host__ function.* from a __host__ __device__ function
  // error: times_value.*mistagged
  *out = multiply<mistagged>{}(1);
#elif defined(MIXED_CALL)
  // error: hstdev: this call mixes a host-only and a device-only type
  // error: argument types are: \(host_type, device_type\)
  *out = add(host_type{}, device_type{});
#elif defined(ARRAY_OF_HOST_TYPE)
  // error: is host-only|needs_an_hdc_tag
  hstdev::hstdev_array<host_assigned, 2>{}.fill({});
#elif defined(HOST_CALLABLE_IN_KERNEL)
  // error: is host-only|needs_an_hdc_tag
  *out = hstdev::with_hdc<HDC::Hst>(multiply<shared_type>{})(1);
#elif defined(CONSTEXPR_TABLE_IN_KERNEL)
  // error: identifier "host_table" is undefined in device code
  *out = host_table[*out];
#else
  *out = shared_table[*out] + multiply<device_type>{}(1) + add(shared_type{}, device_type{}) +
         hstdev::with_hdc<HDC::Dev>([] { return 1; })();
#endif
}

int main() {
#ifdef DEVICE_TYPE_ON_HOST
  // error: calling a __device__ function.*times_value.*device_type.* from a __host__ function
  return times_value(device_type{}, 1);
#elif defined(DEVICE_TYPE_ON_HOST_GUARDED)
  // error: <device_type>.*hstdev: host code uses a device-only type.*use it in a kernel
  return multiply<device_type>{}(1);
#elif defined(HOST_LAMBDA_TAGGED_FOR_BOTH)
  // error: error: calling a constexpr __host__ function.* from a __host__ __device__ function
  return hstdev::with_hdc<HDC::HstDev>([] { return untagged_type{}.value(); })();
#elif defined(CONTROL_WITHOUT_HSTDEV)
  // warning: warning #2001[14]-D: calling a __host__ function.*untagged_type::value
  return plain_template(untagged_type{});
#elif defined(CONTROL_CONSTEXPR_HOST)
  // warning: warning #20013-D: calling a constexpr __host__ function
  return plain_template(constexpr_host{});
#elif defined(CONTROL_CONSTEXPR_DEVICE)
  // error: calling a constexpr __device__ function.* from a __host__ __device__ function
  return deduced_template(constexpr_device{});
#else
  return multiply<untagged_type>{}(1) + add(untagged_type{}, shared_type{});
#endif
}
