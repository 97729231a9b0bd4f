// One of the 18 calls, in one form. calls.cmake lists the definitions that pick it.

#include "forms.hpp"

#ifdef FROM_kernel
__global__ void kernel(int* out) { *out = FORM::WAY(FORM::TYPE{}); }
int main() {}
#else
int main() { return FORM::WAY(FORM::TYPE{}); }
#endif
