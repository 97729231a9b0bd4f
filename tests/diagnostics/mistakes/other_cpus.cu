// GCC's warning on a CPU other than x86-64, and the two ways around it.

#include "support/types.hpp"

#ifdef DECLARED_AHEAD
// warning: inline function .*twice.* given attribute .noinline.
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), constexpr T twice(T x);)
#elif defined(DECLARED_AHEAD_OPTED_OUT)
// flags: -DHSTDEV_USE_ERROR_ATTRIBUTE=0
// silent
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), constexpr T twice(T x);)
#endif

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), constexpr T twice(T x) { return 2 * x; })

static_assert(twice(2) == 4);
