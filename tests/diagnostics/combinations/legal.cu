// Every legal combination builds silently, gives the right sum and runs on its caller's side.

#include "combination.hpp"
#include "combination_types.inc"
#include "support/sides.hpp"

using outcomes = hstdev_array<outcome, 4>;

// The four forms share a host function or kernel, which keeps the number of kernels down.
#define COMBINATION(side, via, function, type)                                  \
  FROM_##side void side##_##via##_##function##_##type(outcomes* out, type* x) { \
    CALL(via, function, type, as_rvalue, (*out)[0], *x)                         \
    CALL(via, function, type, as_const_rvalue, (*out)[1], *x)                   \
    CALL(via, function, type, as_lvalue, (*out)[2], *x)                         \
    CALL(via, function, type, as_const_lvalue, (*out)[3], *x)                   \
  }
#include "legal_Dev.inc"
#include "legal_Hst.inc"
#undef COMBINATION

namespace {

// Numbers everything in `x` from 1 up.
HSTDEV_DISPATCH((class T), (hdc<T>),
  void number(T& x, int& count) {
    if constexpr (std::is_arithmetic_v<T>) {
      x = ++count;
    } else if constexpr (requires { x.number; }) {
      x.number = ++count;
    } else if constexpr (requires { x.first; }) {
      number(x.first, count);
      number(x.second, count);
    } else {
      if constexpr (requires { x.resize(3); }) x.resize(3);
      for (auto& element : x) number(element, count);
    }
  })

template <class T>
__global__ void number_on_gpu(int* count, T* x) {
  number(*x, *count);
}

void check_outcomes(const char* name, const outcomes& all, int count, HDC side) {
  CAPTURE(name);
  REQUIRE(count > 0);
  for (const outcome& one : all) CHECK((one.sum == count * (count + 1) / 2 && one.side == side));
}

template <class T>
void run_from(std::integral_constant<HDC, HDC::Hst> side, const char* name,
              void (*entry)(outcomes*, T*)) {
  T x{};
  int count = 0;
  number(x, count);
  outcomes all{};
  entry(&all, &x);
  check_outcomes(name, all, count, side);
}

template <class T>
void run_from(std::integral_constant<HDC, HDC::Dev> side, const char* name,
              void (*entry)(outcomes*, T*)) {
  const device_buffer<T> x(1);
  const int count = result_of(number_on_gpu<T>, x.data());
  check_outcomes(name, result_of(entry, x.data()), count, side);
}

}  // namespace

#define COMBINATION(side, via, function, type)                                     \
  run_from(std::integral_constant<HDC, HDC::side>{}, #via " " #function " " #type, \
           side##_##via##_##function##_##type);

TEST_CASE("every legal call from the host") {
#include "legal_Hst.inc"
}

TEST_CASE("every legal call from a kernel") {
  require_gpu();
#include "legal_Dev.inc"
}
