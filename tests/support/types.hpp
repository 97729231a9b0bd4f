// One class of each kind. A member function is callable on just the sides that the tag claims.

#ifndef HSTDEV_TESTS_TYPES_HPP
#define HSTDEV_TESTS_TYPES_HPP

#include <hstdev/core.hpp>

using hstdev::HDC;

HSTDEV_HOST_DEVICE inline HDC current_side() {
  HSTDEV_ON_HOST(return HDC::Hst;)
  HSTDEV_ON_DEVICE(return HDC::Dev;)
}

struct host_type {
  static constexpr HDC hdc = HDC::Hst;
  int number;
  HSTDEV_HOST int value() const { return number; }
};

struct device_type {
  static constexpr HDC hdc = HDC::Dev;
  int number;
  HSTDEV_DEVICE_ONLY int value() const { return number; }
};

struct shared_type {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  HSTDEV_HOST_DEVICE int value() const { return number; }
};

struct untagged_type {
  int number;
  int value() const { return number; }
};

#endif  // HSTDEV_TESTS_TYPES_HPP
