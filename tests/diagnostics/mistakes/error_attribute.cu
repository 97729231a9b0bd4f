// What rests on the host compiler's error attribute, and what HSTDEV_USE_ERROR_ATTRIBUTE=0 leaves.

#include "support/functors.hpp"

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), constexpr int number_of(T x) { return x.number; })

template <class T>
int from_template(T x) {
  return times_value(x, 1);
}

template <class T>
int constant_from_template() {
  return number_of(T{1});
}

struct shape {
#ifdef VIRTUAL_DESTRUCTOR
  // gcc
  // error: hstdev: host code calls a device-only function
  HSTDEV_DEVICE_ONLY virtual ~shape();
#else
  __device__ virtual ~shape();
#endif
  int corners;
};
__device__ shape::~shape() { corners = 0; }

int main() {
#ifdef TEMPLATE_CALLER
  // error: hstdev: host code calls a device-only function
  return from_template(device_type{});
#elif defined(TEMPLATE_CALLER_OPTIMISED)
  // flags: -O3
  // error: hstdev: host code calls a device-only function
  return from_template(device_type{});
#elif defined(FOLDED_CONSTEXPR_CALL)
  // gcc
  // flags: -O3
  // missed: The optimiser folds a host call of a `constexpr` device-only function
  return constant_from_template<device_type>();
#elif defined(OPTED_OUT_TEMPLATE_CALLER)
  // flags: -DHSTDEV_USE_ERROR_ATTRIBUTE=0
  // missed: The host calls a `HSTDEV_DEVICE_ONLY` function from a template
  // audit: error: host code calls device function 'times_value<device_type>
  return from_template(device_type{});
#elif defined(OPTED_OUT_GUARD)
  // flags: -DHSTDEV_USE_ERROR_ATTRIBUTE=0
  // links
  // error: undefined reference to .*device_only_type_in_host_code_use_it_in_a_kernel
  return multiply<device_type>{}(1);
#else
  return from_template(host_type{}) + constant_from_template<host_type>();
#endif
}
