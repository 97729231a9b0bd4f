// Functors in the exact form, to hand to other people's algorithms.

#ifndef HSTDEV_TESTS_FUNCTORS_HPP
#define HSTDEV_TESTS_FUNCTORS_HPP

#include "types.hpp"

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int times_value(const T& factor, int x) { return factor.value() * x; })

template <class T>
struct multiply {
  static constexpr HDC hdc = hstdev::hdc<T>;
  T factor;

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE int operator()(int x) const {
    hstdev::guard<T>();
    return times_value(factor, x);
  }
};

template <class T>
struct multiply_in_place {
  multiply<T> f;
  HSTDEV_HOST_DEVICE void operator()(int& x) const { x = f(x); }
};

#endif  // HSTDEV_TESTS_FUNCTORS_HPP
