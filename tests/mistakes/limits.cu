// Where nvcc leaves no way. docs/limits.md states each of these, and what to write instead.
// flags: --extended-lambda

#include <hstdev/hstdev.hpp>

#include "../support/functors.hpp"

struct plain_device {
  __device__ int operator()() const { return 1; }
};

HSTDEV_DISPATCH((class F), (hstdev::hdc<F>), int call(F f) { return f(); })
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), constexpr int number_of(T x) { return x.number; })

template <class F>
void fill_from_template(hstdev::host_view<int> view, F f) {
  hstdev::transform(view, f);
}

template <class T>
int through_address(T x) {
  int (T::* volatile member)() const = &T::value;
  return (x.*member)();
}

__global__ void kernel(int* out) {
#ifdef PTX_ONLY_BEFORE_COMPUTE_90
  // flags: -arch=compute_80
  // missed
  *out = multiply<host_type>{}(1);
#elif defined(CONSTEXPR_OVERLOAD_WHEN_RELAXED)
  // flags: --expt-relaxed-constexpr
  // missed
  *out = number_of(host_type{*out});
#else
  *out = multiply<shared_type>{}(1);
#endif
}

#ifdef TAG_ON_DEFAULTED_MEMBER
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
#elif defined(SHARED_FUNCTION_NOT_INLINE)
// error: hstdev: host code touches an element of a device_view
HSTDEV_HOST_DEVICE int first(hstdev::device_view<int> view) { return view(0); }
#else
HSTDEV_HOST_DEVICE inline int first(hstdev::device_view<int> view) { return view(0); }
#endif

template <class F>
__global__ void run(F f) {
  f();
}

template <class F>
void launch(F f) {
  run<<<1, 1>>>(f);
}

template <class F>
HSTDEV_HOST_DEVICE void launch_on_one_side([[maybe_unused]] F f) {
  HSTDEV_ON_HOST(launch(f);)
}

int on_host([[maybe_unused]] hstdev::host_view<int> host,
            [[maybe_unused]] hstdev::device_view<int> device) {
#ifdef PLAIN_DEVICE_MEMBER
  // missed
  return call(plain_device{});
#elif defined(PLAIN_DEVICE_FUNCTOR_FROM_TEMPLATE)
  // missed
  fill_from_template(host, plain_device{});
#elif defined(CALL_THROUGH_ADDRESS)
  // missed
  return through_address(device_type{});
#elif defined(HIDDEN_LAUNCH)
  // missed
  launch_on_one_side(plain_device{});
#elif defined(BRANCH_NEVER_TAKEN)
  // error: hstdev: host code uses a device-only type
  bool never = false;
  if (never) return multiply<device_type>{}(1);
#elif defined(SHARED_LAMBDA)
  // error: hstdev: host code touches an element of a device_view
  launch([=] __host__ __device__() { device(0) = 1; });
#else
  launch([=] __device__() { device(0) = 1; });
#endif
  return 0;
}
