// The core builds fast because of what it leaves out. These are libstdc++'s include guards.

#include <hstdev/core.hpp>

#if defined(_GLIBCXX_STRING) || defined(_GLIBCXX_STDEXCEPT) || defined(_GLIBCXX_ITERATOR) || \
    defined(_LIBCUDACXX_CUDA_API_VERSION)
#  error "<hstdev/core.hpp> includes <string>, <stdexcept>, <iterator> or libcu++"
#endif

// Nor does it take names that a CPU program may use for itself.
using float3 = float[3];
int cuda;
