// The exact form on a member function, as docs/functions.md shows it.

#include "support/types.hpp"

template <class T>
class reader {
 public:
  static constexpr HDC hdc = hstdev::hdc<T>;
  T source;

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE int operator()() const {
    hstdev::guard<T>();
    return read();
  }

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int read() const),  // the macro
    { return source.value(); })
};

struct mistagged : host_type {
  static constexpr HDC hdc = HDC::HstDev;
};

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int unchecked() {
  return reader<T>{}();
}

__global__ void kernel(int* out) {
#ifdef HOST_TYPE_IN_KERNEL
  // error: uses host_type, which is host-only|needs_an_hdc_tag
  *out = unchecked<host_type>();
#elif defined(WRONG_TAG)
  // error: exact_member.cu\(@the macro@\): error: calling a __host__ function
  *out = unchecked<mistagged>();
#else
  *out = unchecked<device_type>() + unchecked<shared_type>();
#endif
}

int on_host() {
#ifdef DEVICE_TYPE_ON_HOST
  // error: hstdev: host code uses a device-only type
  return unchecked<device_type>();
#else
  return unchecked<host_type>() + unchecked<shared_type>();
#endif
}
