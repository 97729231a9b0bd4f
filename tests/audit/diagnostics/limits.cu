// What the audit cannot see. docs/audit/checks.md states each of these.

#include <hstdev/core.hpp>

struct shape {
  virtual int on_host() const { return 1; }
  __device__ virtual int on_device() const { return 2; }
};

HSTDEV_UNCHECKED
template <class T>
__host__ __device__ int call_host_virtual(const T* x) {
  return x->on_host();
}

template <class T>
__host__ __device__ int call_device_virtual(const T* x) {
  return x->on_device();
}

struct lane {
  __device__ constexpr int index() const { return 1; }
  __device__ int plain() const { return 1; }
};

template <class T>
int index_of(T x) {
  return x.index();
}

template <class T>
__host__ __device__ int plain_of(T x) {
  return x.plain();
}

template <class T>
__host__ __device__ int forward(T x) {
  return plain_of(x);
}

__global__ void kernel(const shape* x, int* out) {
#ifdef VIRTUAL_HOST_FUNCTION
  // missed: A kernel makes a virtual call of a host function where nvcc's check is off
  *out = call_host_virtual(x);
#else
  *out = call_device_virtual(x) + plain_of(lane{});
#endif
}

#ifdef EXPLICIT_INSTANTIATION
// missed: Another file calls a `__host__ __device__` function
template __host__ __device__ int forward(lane);
#endif

int use([[maybe_unused]] const shape* x) {
#ifdef VIRTUAL_DEVICE_FUNCTION
  // missed: The host makes a virtual call of a device function
  return call_device_virtual(x);
#elif defined(CONSTEXPR_DEVICE_FUNCTION)
  // missed: The host calls a `constexpr` `__device__` function
  return index_of(lane{});
#else
  return call_host_virtual(x);
#endif
}
