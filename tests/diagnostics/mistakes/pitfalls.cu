// Values that mean nothing on the GPU: what the compiler catches, and what it does not.
// flags: --extended-lambda

#include <hstdev/core.hpp>

#include <compare>
#include <vector>

#include "support/callers.hpp"

struct counter {
  int* count;

  void increment() const {
#ifdef COPIED_THIS
    // missed: Only the audit checks addresses and layouts
    // audit: error: kernel .* reads through a captured 'this'
    launch([this] __device__() { ++*count; });
#elif defined(IMPLICIT_THIS)
    // warning: capture of .this.
    // audit: error: kernel .* reads through a captured 'this'
    launch([=] __device__() { ++*count; });
#else
    launch([*this] __device__() { ++*count; });
#endif
  }
};

struct shape {
  __host__ __device__ virtual int sides() const { return 0; }
};

struct plain_shape {
  __host__ __device__ int sides() const { return 0; }
};

struct by_spaceship {
  int time;
  auto operator<=>(const by_spaceship&) const = default;
};

template <class T>
__host__ __device__ bool is_less(const T& a, const T& b) {
  return a < b;
}

[[maybe_unused]] constexpr int host_table[] = {1, 2};
HSTDEV_CONSTANT int shared_table[] = {1, 2};

__global__ void kernel(int* out) {
#ifdef TABLE_OF_THE_HOST
  // error: identifier "host_table" is undefined in device code
  *out = host_table[*out];
#elif defined(SPACESHIP)
  // error: calling a constexpr __host__ function
  *out = by_spaceship{*out} < by_spaceship{1};
#elif defined(SPACESHIP_IN_TEMPLATE)
  // warning: warning #20013-D
  // audit: error: device code calls host function 'std::operator<
  // audit: error: device code calls host function 'std::(operator==|__cmp_cat::__unspec)
  *out = is_less(by_spaceship{*out}, by_spaceship{1});
#elif defined(SPACESHIP_WHEN_RELAXED)
  // flags: --expt-relaxed-constexpr
  // silent
  *out = by_spaceship{*out} < by_spaceship{1};
#else
  *out = is_less(shared_table[*out], 1);
#endif
}

template <class T>
__global__ void copy_first(T* items) {
  items[1] = items[0];
}

template <class Shape>
__device__ int sides_of(const Shape& figure) {
  return figure.sides();
}

template <class Shape>
void count_sides(int* out) {
  const Shape figure{};
  launch([=] __device__() { *out = sides_of(figure); });
}

void on_host([[maybe_unused]] std::vector<int>& numbers, [[maybe_unused]] int* out) {
  counter{out}.increment();
#ifdef COPIED_VIRTUAL_FUNCTION
  // missed: Only the audit checks addresses and layouts
  // audit: error: kernel .* uses the host's virtual table
  count_sides<shape>(out);
#elif defined(COPIED_HOST_POINTER)
  // missed: Only the audit checks addresses and layouts
  // audit: error: kernel .* reads host memory through 'count'
  counter{numbers.data()}.increment();
#elif defined(COPIED_LONG_DOUBLE)
  // missed: Only the audit checks addresses and layouts
  // audit: error: the sides lay out what parameter 'items' points to differently
  copy_first<<<1, 1>>>(static_cast<long double*>(nullptr));
#else
  count_sides<plain_shape>(out);
  copy_first<<<1, 1>>>(out);
#endif
}
