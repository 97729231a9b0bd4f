// A row states the sides of a type, and an operation on an `x` of it. The operation is compiled for
// just those sides or, with -DOTHER_SIDE, for just the others. The audit then tells the truth. With
// -DNO_OPERATIONS only the trait is asked.

#ifndef HSTDEV_TESTS_TOOLKIT_ROW_HPP
#define HSTDEV_TESTS_TOOLKIT_ROW_HPP

#include <hstdev/core.hpp>

using hstdev::HDC;

// An element and a functor in one.
#define PART(name, sides, annotation)                                                \
  struct name {                                                                      \
    static constexpr HDC hdc = HDC::sides;                                           \
    int number;                                                                      \
    annotation int value() const { return number; }                                  \
    annotation int operator()(int a = 0, int b = 0) const { return number + a + b; } \
    annotation bool operator==(const name& b) const { return number == b.number; }   \
  }

PART(shared_part, HstDev, __host__ __device__);

template <class T>
__host__ __device__ void use(const T& /*result*/) {}

__host__ __device__ constexpr bool is_compiled(HDC sides, HDC side) {
#ifdef NO_OPERATIONS
  return false;
#elif defined(OTHER_SIDE)
  return (sides & side) == HDC::None;
#else
  return (sides & side) == side;
#endif
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and statements
// clang-format off
#define ROW(sides, type, ...) ROW_AT(__LINE__, sides, __host__ __device__, type, __VA_ARGS__)

// Three rows, in which `part` is for the host, for the device and for both. Each row has its own,
// since the audit reports a call once, however many rows come to it.
#define WRAPPER(type, ...)                                                                 \
  ROW_AT(__LINE__, Hst, __host__, type, __VA_ARGS__)                                       \
  ROW_AT(__LINE__, Dev, __device__, type, __VA_ARGS__)                                     \
  ROW_AT(__LINE__, HstDev, __host__ __device__, type, __VA_ARGS__)

#define ROW_AT(line, ...) ROW_NAMED(line, __VA_ARGS__)
#define ROW_NAMED(line, sides, annotation, type, ...)                                      \
  namespace line_##line##_##sides {                                                        \
  PART(part, sides, annotation);                                                           \
  using subject = HSTDEV_DETAIL_UNWRAP type;                                               \
  static_assert(hstdev::hdc<subject> == HDC::sides);                                       \
  HSTDEV_UNCHECKED                                                                         \
  template <bool Compiled, class X>                                                        \
  __host__ __device__ void operate(X& x) { if constexpr (Compiled) { __VA_ARGS__; } }      \
  __global__ void on_device(void* x)                                                       \
    { operate<is_compiled(HDC::sides, HDC::Dev)>(*static_cast<subject*>(x)); }             \
  void on_host(subject& x) { operate<is_compiled(HDC::sides, HDC::Hst)>(x); }              \
  }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#endif  // HSTDEV_TESTS_TOOLKIT_ROW_HPP
