// Host code that reaches a device function, a device variable or a kernel that is not there.
// Without the audit, each of these builds.
// flags: --extended-lambda

#include <hstdev/core.hpp>

#include "support/annotation.hpp"
#include "support/callers.hpp"

struct lane {
  DEVICE_IF_WRONG int index() const { return 1; }
  DEVICE_IF_WRONG __forceinline__ int forced() const { return 2; }
};

struct resource {
  DEVICE_IF_WRONG resource() { ++handle; }
  DEVICE_IF_WRONG ~resource() { handle = 0; }
  int handle = 0;
};

struct nothing {
  __host__ __device__ void operator()() const {}
};

template <class T>
struct table {
  T values[3];
  __host__ __device__ T at(int i) const { return values[i]; }
};

#if WRONG
#  define STORAGE __constant__
#else
#  define STORAGE __device__ const
#endif
STORAGE int weights[3] = {10, 20, 30};
STORAGE table<int> prices{{1, 2, 3}};
__device__ int counter;

// clang-format off
template <class T> int index_of(T x) { return x.index(); }  // call
template <class T> int forward(T x) { return index_of(x); }
template <class T> int forced_of(T x) { return x.forced(); }  // forced
template <class T> int construct() { return T().handle; }  // construct
template <class T> auto address_of() { return &T::index; }  // address
template <class T> T add_to(T* x) { return atomicAdd(x, 1); }  // toolkit
template <class F> int call(F f) { return f(); }  // lambda

template <class T> __host__ __device__ T weigh(T i) { return weights[i]; }  // read
template <class T> __host__ __device__ T price(T i) { return prices.at(i); }  // member
template <class T> __host__ __device__ void count(T n) { counter = n; }  // write
template <class T> __host__ __device__ T total(T sum) { for (T w : weights) sum += w; return sum; }  // range
// clang-format on

__global__ void kernel(int* i) { count(weigh(*i) + price(*i) + total(*i)); }

template <class F>
__host__ __device__ void start([[maybe_unused]] F f) {
  HSTDEV_ON_HOST(launch(f);)  // hidden
}

#ifdef EXPLICIT_INSTANTIATION
// error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
template int forward(lane);
#elif defined(STATIC_INITIALISER)
// error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
// error: cu:@initialiser@: note: called from a static initialiser
const int first = index_of(lane{});  // initialiser
#endif

int main([[maybe_unused]] int argc, char** /*argv*/) {
#ifdef MEMBER
  // error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
  // error: cu:@caller@: note: called from 'main'
  return index_of(lane{});  // caller
#elif defined(TOOLKIT_FUNCTION)
  // error: cu:@toolkit@: error: host code calls device function 'atomicAdd\(int\*, int\)'
  return add_to(&argc);
#elif defined(FORCED_INLINE)
  // flags: -O3
  // error: cu:@forced@: error: host code calls device function 'lane::forced\(\) const'
  return forced_of(lane{});
#elif defined(CONSTRUCTOR)
  // error: cu:@construct@: error: host code calls device function 'resource::resource\(\)'
  // error: cu:@construct@: error: host code calls device function 'resource::~resource\(\)'
  return construct<resource>();
#elif defined(ADDRESS)
  // error: cu:@address@: error: host code takes the address of device function 'lane::index
  return (lane{}.*address_of<lane>())();
#elif defined(DEVICE_LAMBDA)
  // since: 12.3
  // error: cu:@lambda@: error: host code calls a __device__ lambda
  return call([] __device__() -> int { return 1; });
#elif defined(SHARED_LAMBDA)
  // error: cu:@read@: error: host code uses device variable 'weights'
  return call([=] __host__ __device__() { return weigh(argc); });
#elif defined(VARIABLES)
  // error: cu:@read@: error: host code uses device variable 'weights'
  // error: cu:@member@: error: host code uses device variable 'prices'
  // error: cu:@write@: error: host code uses device variable 'counter'
  // error: cu:@range@: error: host code uses device variable 'weights'
  count(weigh(argc) + price(argc) + total(argc));
#elif defined(HIDDEN_LAUNCH)
  // error: callers.hpp:.*: error: host code launches kernel 'run<nothing>.*device pass never saw
  // error: cu:@hidden@: note: called from 'start<nothing>
  start(nothing{});
#elif !WRONG
  launch(nothing{});
  start(nothing{});
  return index_of(lane{}) + forced_of(lane{}) + construct<resource>() +
         (lane{}.*address_of<lane>())() + weigh(argc) + price(argc) + total(argc) +
         call([=] __host__ __device__() { return weigh(argc); });
#endif
}
