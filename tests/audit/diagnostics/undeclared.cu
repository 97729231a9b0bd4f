// Callees that device code does not declare: C functions, built-ins and the compiler's helpers.
// nvcc's check is off, so its warnings are no help.

#include <strings.h>

#include <complex>
#include <hstdev/core.hpp>

struct device;
using counter = int(device*);
#if WRONG
extern "C" int with_such_a_parameter(device* which);
extern "C" int(in_parentheses)(device* which);
#else
extern "C" __host__ __device__ inline int with_such_a_parameter(device* /*which*/) { return 1; }
extern "C" __host__ __device__ inline int(in_parentheses)(device* /*which*/) { return 2; }
#endif
extern "C" counter through_typedef;

// clang-format off
#define SHARED HSTDEV_UNCHECKED template <class T> __host__ __device__
SHARED int parameter(T* x) { return with_such_a_parameter(x); }  // parameter
SHARED int parentheses(T* x) { return in_parentheses(x); }  // parentheses
SHARED int alias(T* x) { return through_typedef(x); }  // typedef
SHARED auto address(T* /*x*/) { return &with_such_a_parameter; }  // address
SHARED T atomic(T* x) { return __atomic_fetch_add(x, 1, __ATOMIC_RELAXED); }  // atomic
SHARED int trailing(T x) { return __builtin_ctz(x); }  // trailing
SHARED int leading(T x) { return __builtin_clz(x) + static_cast<int>(__builtin_expect(x, 0)); }
SHARED int first_set(T x) { return ffs(x); }  // first set
constexpr int checked(int x) { return x > 0 ? x : throw x; }  // throw
// clang-format on

__global__ void kernel(int* out, device* which, [[maybe_unused]] std::complex<float>* numbers) {
#ifdef DECLARATIONS
  // error: cu:@parameter@: error: device code calls host function 'with_such_a_parameter'
  // error: cu:@parentheses@: error: device code calls host function 'in_parentheses'
  // error: cu:@typedef@: error: device code calls host function 'through_typedef'
  *out = parameter(which) + parentheses(which) + alias(which);
#elif defined(ADDRESS)
  // error: cu:@address@: error: device code takes the address of host function 'with_such_a_parameter'
  *out = address(which)(which);
#elif defined(BUILTIN)
  // error: cu:@atomic@: error: device code calls host function '__atomic_fetch_add_4'
  // error: cu:@trailing@: error: device code calls host function 'ctz'
  *out = atomic(out) + trailing(*out) + leading(*out);
#elif defined(NAME_OF_A_BUILTIN)
  // error: cu:@first set@: error: device code calls host function 'ffs'
  *out = first_set(*out);
#elif defined(THROW)
  // flags: --expt-relaxed-constexpr
  // error: cu:@throw@: error: device code uses 'throw' \[host-call\]
  // error: hstdev-audit: note: a kernel cannot throw
  *out = checked(*out);
#elif defined(COMPLEX_SUM)
  // flags: --expt-relaxed-constexpr
  // error: error: device code calls host function '__c99_complex_float_add'
  // error: cu:@sum@: note: called from kernel
  // error: hstdev-audit: note: .*Use cuda::std::complex
  numbers[0] += numbers[1];  // sum
#elif !WRONG
  *out = parameter(which) + parentheses(which) + leading(*out) + address(which)(which);
#endif
}
