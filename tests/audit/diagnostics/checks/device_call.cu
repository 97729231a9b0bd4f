// Host code that reaches a device function. Without the audit, each of these builds.
// flags: --extended-lambda

#include "support/annotation.hpp"

struct lane {
  DEVICE_IF_WRONG int index() const { return 1; }
  DEVICE_IF_WRONG __forceinline__ int forced() const { return 2; }
};

struct resource {
  DEVICE_IF_WRONG resource() { ++handle; }
  DEVICE_IF_WRONG ~resource() { handle = 0; }
  int handle = 0;
};

struct token {
  DEVICE_IF_WRONG token() { handle = 1; }
  int handle = 0;
};

DEVICE_IF_WRONG int twice(int x) { return 2 * x; }

__host__ __device__ constexpr bool is_device_pass() {
#if __CUDA_ARCH__ > 0
  return true;
#else
  return false;
#endif
}

// clang-format off
template <class T> int index_of(T x) { return x.index(); }  // call
template <class T> int forward(T x) { return index_of(x); }
template <class T> int forced_of(T x) { return x.forced(); }  // forced
template <class T> int construct() { return T().handle; }  // construct
template <class T> auto address_of() { return &T::index; }  // address
template <class T> T add_to(T* x) { return atomicAdd(x, 1); }  // toolkit
template <class F> int call(F f) { return f(); }  // lambda
template <class T> __host__ __device__ int shared_index_of(T x) { return x.index(); }  // in lambda
template <class T> int on_host(T x) { return is_device_pass() ? 0 : x.index(); }  // constant
template <class T> const int index_for = index_of(T{});  // variable template
template <class T> T instance;  // instance
// clang-format on

#ifdef EXPLICIT_INSTANTIATION
// error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
template int forward(lane);
#elif defined(STATIC_INITIALISER)
// error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
// error: cu:@initialiser@: note: called from a static initialiser
const int first = index_of(lane{});  // initialiser
#elif defined(THREAD_LOCAL)
// error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
// error: cu:@per thread@: note: called from a static initialiser
thread_local int first = index_of(lane{});  // per thread
#elif defined(VARIABLE_TEMPLATE)
// error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
// error: cu:@variable template@: note: called from a static initialiser
const int* first = &index_for<lane>;
#elif defined(OBJECT_OF_VARIABLE_TEMPLATE)
// error: cu:@instance@: error: host code calls device function 'token::token\(\)'
token* first = &instance<token>;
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
  // error: cu:@in lambda@: error: host code calls device function 'lane::index\(\) const'
  return call([] __host__ __device__() { return shared_index_of(lane{}); });
#elif defined(TABLE)
  // error: cu:@table@: error: host code takes the address of device function 'twice\(int\)' \[device-call\]
  // error: note: the address is in 'main::table'
  static int (*table[])(int) = {twice, nullptr};
  return table[argc - 1](1);  // table
#elif defined(BRANCH_THAT_A_CONSTANT_TAKES)
  // error: cu:@constant@: error: host code calls device function 'lane::index\(\) const'
  return on_host(lane{});
#elif defined(OPENMP_REGION)
  // flags: -Xcompiler=-fopenmp
  // error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
#  pragma omp parallel
  index_of(lane{});
#elif defined(HANDLER)
  // error: cu:@call@: error: host code calls device function 'lane::index\(\) const'
  // error: cu:@handler@: note: called from 'main'
  try {
    if (argc > 1) throw argc;
  } catch (int) {
    return index_of(lane{});  // handler
  }
#elif !WRONG
  static int (*table[])(int) = {twice, nullptr};
  return index_of(lane{}) + forced_of(lane{}) + construct<resource>() +
         (lane{}.*address_of<lane>())() + table[argc - 1](1) + on_host(lane{}) + index_for<lane> +
         instance<token>.handle +
         call([] __host__ __device__() { return shared_index_of(lane{}); });
#endif
}
