// Each macro of <hstdev/tags.hpp>, in C++17.

#include <hstdev/tags.hpp>

#include <stdexcept>

HSTDEV_CONSTANT int primes[] = {2, 3, 5};
HSTDEV_DEVICE int launches = 0;

HSTDEV_DEVICE_ONLY int count_launch() { return ++launches; }

inline namespace HSTDEV_COMPILER_NAMESPACE {
HSTDEV_HOST_DEVICE inline int prime(unsigned index) {
  if (index > 2) {
    HSTDEV_ON_HOST(throw std::out_of_range("index");)
    HSTDEV_ON_DEVICE(__trap();)
  }
  return primes[index];
}
}  // namespace HSTDEV_COMPILER_NAMESPACE

#ifdef __CUDACC__
__global__ void kernel(int* out) { *out = prime(threadIdx.x) + count_launch(); }
#endif

HSTDEV_HOST bool throws(unsigned index) try {
  prime(index);
  return false;
} catch (const std::out_of_range&) {
  return true;
}

int main() { return throws(3) && prime(2) == 5 ? 0 : 1; }
