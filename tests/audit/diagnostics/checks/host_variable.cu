// Device code that uses a variable of the host. nvcc does not look into a constexpr function.
// flags: --expt-relaxed-constexpr

#include <cassert>
#include <utility>

#if WRONG
#  define STORAGE
#  define FUNCTION constexpr
#else
#  define STORAGE __device__
#  define FUNCTION __device__
#endif

STORAGE int total;
STORAGE constexpr int primes[] = {2, 3, 5};

namespace settings {
struct limits {
  int most;
  constexpr int get() const { return most; }
};
STORAGE limits current;
}  // namespace settings

// Objects without data lose nothing by the address 0.
struct tag {};
struct doubler {
  tag marker;
  constexpr int operator()(int x, tag /*unused*/, const tag* /*unused*/) const { return 2 * x; }
};
constexpr tag the_tag;
constexpr doubler doubled{};

// clang-format off
FUNCTION int scalar(int i) { return i > 0 ? total : 0; }  // scalar
FUNCTION int* address(int i) { return i > 0 ? &total : nullptr; }  // address
FUNCTION int element(int i) { return primes[i]; }  // element
FUNCTION int member(int i) { return i > 0 ? settings::current.get() : 0; }  // member
constexpr int without_data(int i) { return doubled(i, the_tag, &the_tag); }
constexpr int asserted(int i) { assert(i > 0); return i; }
// clang-format on

__global__ void kernel(int* i) {
#ifdef SCALAR
  // error: cu:@scalar@: error: device code uses host variable 'total' \[host-variable\]
  // error: cu:@caller@: note: called from kernel 'kernel\(int\*\)'
  // error: hstdev-audit: note: .*Mark it __device__ or __constant__
  *i = scalar(*i);  // caller
#elif defined(ADDRESS)
  // error: cu:@address@: error: device code uses host variable 'total'
  *address(*i) = 1;
#elif defined(CONSTEXPR_TABLE)
  // error: cu:@element@: error: device code uses host variable 'primes'
  *i = element(*i);
#elif defined(OBJECT)
  // error: cu:@member@: error: device code uses host variable 'settings::current'
  *i = member(*i);
#elif !WRONG
  *address(*i) = scalar(*i) + element(*i) + member(*i);
#endif
  *i += without_data(*i) + asserted(*i) + (std::pair(*i, 1) < std::pair(2, *i));
}
