// Where nvcc leaves no way. docs/limits.md states each of these, and what to write instead.

#include "support/callers.hpp"
#include "support/functors.hpp"

HSTDEV_DISPATCH((class F), (hstdev::hdc<F>), int call(F f) { return f(); })
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), 
  constexpr int number_of(T x) { return x.number < 0 ? x.value() : x.number; })

struct mistagged : host_type {
  static constexpr HDC hdc = HDC::HstDev;
};

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int unchecked(T x) {
  return times_value(x, 1);
}

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int guarded(T x) {
  hstdev::guard<T>();
  return x.value();
}

template <class T>
int host_helper(T x) {
  return x;
}

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int guard_then_helper(T x) {
  hstdev::guard<T>();
  return host_helper(x);
}

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int dispatch_then_helper(T x, hstdev::guarded<T> = {}) { return host_helper(x); })

HSTDEV_UNCHECKED
template <class F>
HSTDEV_HOST_DEVICE int guard_then_bare(const F& f) {
  hstdev::guard<F>();
  return call(f);
}

struct copied_by_host : untagged_type {
  copied_by_host(const copied_by_host& other);
};

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int by_value(T x, hstdev::guarded<T> = {}) { return x.value(); })

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int copy_then_guard(const T& x) {
  return by_value(x);
}

template <class T>
struct initialise_then_guard {
  T item;
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE explicit initialise_then_guard(const T& x) : item(x) { hstdev::guard<T>(); }
};

template <class T>
int through_address(T x) {
  int (T::* volatile member)() const = &T::value;
  return (x.*member)();
}

[[maybe_unused]] constexpr auto global_lambda = [] { return untagged_type{1}.value(); };

template <class F>
HSTDEV_HOST_DEVICE int invoke_copy(F f) {
  return hstdev::invoke(f);
}

__global__ void kernel(int* out) {
#ifdef PTX_ONLY_BEFORE_COMPUTE_90
  // flags: -arch=compute_80
  // missed: a PTX-only target below `compute_90`
  // audit: error: device code uses host-only type 'host_type'
  *out = multiply<host_type>{}(1);
#elif defined(THROUGH_UNCHECKED_CODE)
  // missed: through code that has nvcc's check off
  // audit: error: device code calls host function 'times_value<host_type>
  *out = unchecked(host_type{});
#elif defined(GUARDED_WITH_WRONG_TAG)
  // missed: for a type whose `HstDev` tag is wrong
  // audit: error: device code calls host function 'host_type::value
  *out = guarded(mistagged{});
#elif defined(HOST_HELPER_BEHIND_A_GUARD)
  // missed: a helper that lacks its annotation
  // audit: error: device code calls host function 'host_helper<int>
  *out = guard_then_helper(*out);
#elif defined(HOST_HELPER_IN_A_DISPATCHED_BODY)
  // error: error: calling a __host__ function.*host_helper
  *out = dispatch_then_helper(*out);
#elif defined(LAMBDA_BETWEEN_GUARD_AND_BARE_MACRO)
  // missed: A plain lambda passes a `guard`, and then reaches the bare macro
  // audit: error: device code calls host function 'call<
  *out = guard_then_bare([] { return 1; });
#elif defined(COPY_AHEAD_OF_THE_GUARD)
  // missed: copies a host-only argument
  // audit: error: device code uses host-only type 'copied_by_host'
  *out = copy_then_guard(*reinterpret_cast<copied_by_host*>(out));
#elif defined(INITIALISER_AHEAD_OF_THE_GUARD)
  // missed: a constructor's initialiser
  // audit: error: device code uses host-only type 'copied_by_host'
  *out = initialise_then_guard(*reinterpret_cast<copied_by_host*>(out)).item.number;
#elif defined(CONSTEXPR_OVERLOAD_WHEN_RELAXED)
  // flags: --expt-relaxed-constexpr
  // missed: A kernel calls a `constexpr` host overload
  // audit: error: device code calls host function 'host_type::value
  *out = number_of(host_type{*out});
#elif defined(LAMBDA_AT_NAMESPACE_SCOPE)
  // missed: A kernel passes a lambda from namespace scope
  // audit: error: device code calls host function 'global_lambda
  *out = invoke_copy(global_lambda);
#else
  *out = multiply<shared_type>{}(1);
#endif
}

#ifdef ANNOTATION_ON_DEFAULTED_MEMBER
// warning: warning #20012-D
struct interval {
  HSTDEV_HOST_DEVICE interval() = default;
};
#elif defined(EXPLICIT_INSTANTIATION)
// error: hstdev: host code uses a device-only type
template struct multiply<device_type>;
#elif defined(SHARED_VIRTUAL_FUNCTION)
// error: hstdev: host code uses a device-only type
struct shape {
  HSTDEV_HOST_DEVICE virtual int area() const { return multiply<device_type>{}(1); }
};
shape made_on_host;
#elif defined(MEMBER_OF_CONSTRUCTOR_OUTSIDE_ITS_CLASS)
// error: hstdev: host code calls a device-only function
struct seed {
  HSTDEV_DEVICE_ONLY seed() {}
};
struct walker {
  seed first;
  HSTDEV_DEVICE_ONLY walker();
};
HSTDEV_DEVICE_ONLY walker::walker() {}
#elif defined(CONSTRUCTOR_OF_DEVICE_VARIABLE)
// error: hstdev: host code calls a device-only function
struct counter {
  int count;
  HSTDEV_DEVICE_ONLY counter() {}
};
__device__ counter global;
#elif defined(DESTRUCTOR_OUTSIDE_ITS_CLASS_WHEN_DEBUGGING)
// flags: -G
// error: uses host_type, which is host-only|needs_an_hdc_tag
template <class T>
struct box {
  HSTDEV_HOST_DEVICE ~box();
};
template <class T>
HSTDEV_HOST_DEVICE box<T>::~box() {
  guarded(T{});
}
void use_box() { const box<host_type> on_host; }
#elif defined(DESTRUCTOR_INSIDE_ITS_CLASS_WHEN_DEBUGGING)
// flags: -G
// silent
template <class T>
struct box {
  HSTDEV_HOST_DEVICE ~box() { guarded(T{}); }
};
void use_box() { const box<host_type> on_host; }
#else
// NOLINTBEGIN(modernize-use-equals-default): a defaulted member has no side of its own
struct seed {
  HSTDEV_DEVICE_ONLY seed() {}
};
struct walker {
  seed first;
  HSTDEV_DEVICE_ONLY walker() {}
};
struct counter {
  int count;
  __device__ counter() {}
};
__device__ counter global;
// NOLINTEND(modernize-use-equals-default)

struct interval {
  interval() = default;
};
#endif

template <class F>
HSTDEV_HOST_DEVICE void launch_on_one_side([[maybe_unused]] F f) {
  HSTDEV_ON_HOST(launch(f);)
}

HSTDEV_UNCHECKED
template <class F>
HSTDEV_HOST_DEVICE void forward_guarded(F f) {
  hstdev::guard<F>();
  launch(f);
}

int on_host() {
#ifdef PLAIN_DEVICE_MEMBER
  // missed: A template on the host calls a plain `__device__` function
  // audit: error: host code calls device function 'plain_device::operator
  return call(plain_device{});
#elif defined(CALL_THROUGH_ADDRESS)
  // missed: The host calls a device-only function through its address
  // audit: error: host code takes the address of device function 'device_type::value
  return through_address(device_type{});
#elif defined(HIDDEN_LAUNCH)
  // missed: `HSTDEV_ON_HOST` launches a kernel template
  // audit: error: host code launches kernel 'run<plain_device>
  launch_on_one_side(plain_device{});
#elif defined(LAUNCH_ON_ONE_SIDE)
  // missed: `HSTDEV_ON_HOST` launches a kernel template
  // audit: error: host code launches kernel 'run<plain_device>
  HSTDEV_ON_HOST(run<<<1, 1>>>(plain_device{});)
#elif defined(GUARD_BEFORE_A_LAUNCH)
  // flags: --extended-lambda
  // error: hstdev: host code uses a device-only type
  forward_guarded([] __device__() {});
#elif defined(BRANCH_NEVER_TAKEN)
  // error: hstdev: host code uses a device-only type
  bool never = false;
  if (never) return multiply<device_type>{}(1);
#else
  launch(plain_device{});
#endif
  return 0;
}
