// What a C++ object and a CUDA object of one program both compile.

#ifndef HSTDEV_TESTS_LINK_SHARED_HPP
#define HSTDEV_TESTS_LINK_SHARED_HPP

#include "support/functors.hpp"

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int count_calls(const T& x) {
    static int calls = 0;
    return calls += x.value();
  })

inline namespace HSTDEV_COMPILER_NAMESPACE {
template <class T>
int batch_size() {
#ifdef __CUDACC__
  return 256;
#else
  return 1;
#endif
}
}  // namespace HSTDEV_COMPILER_NAMESPACE

HSTDEV_CONSTANT hstdev::hstdev_array steps{4, 8, 16};

using results = hstdev::hstdev_array<int, 5>;

results from_cpp();
const int* steps_in_cpp();

#endif  // HSTDEV_TESTS_LINK_SHARED_HPP
