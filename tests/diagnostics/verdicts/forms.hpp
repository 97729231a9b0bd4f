// One function in seven forms: three of plain CUDA, and four of hstdev. Each has a namespace with
// the function `use`, the types to call it with, and the four ways to call it.

#ifndef HSTDEV_TESTS_VERDICTS_FORMS_HPP
#define HSTDEV_TESTS_VERDICTS_FORMS_HPP

#include <hstdev/core.hpp>

using hstdev::HDC;

// clang-format off
#define TYPES_AND_WAYS(device_tag)                                                               \
  struct host_only { static constexpr HDC hdc = HDC::Hst; int value() const { return 1; } };     \
  struct device_only {                                                                           \
    static constexpr HDC hdc = HDC::Dev;                                                         \
    device_tag int value() const { return 2; }                                                   \
  };                                                                                             \
  struct mistagged_host_only : host_only { static constexpr HDC hdc = HDC::HstDev; };            \
  struct mistagged_device_only : device_only { static constexpr HDC hdc = HDC::HstDev; };        \
  template <class T> int host_template(T x) { return use(x); }                                   \
  template <class T> __device__ int device_template(T x) { return use(x); }                      \
  template <class T> __host__ __device__ int shared_template(T x) { return use(x); }             \
  HSTDEV_UNCHECKED                                                                               \
  template <class T> __host__ __device__ int unchecked_template(T x) { return use(x); }
// clang-format on

namespace plain {
template <class T>
__host__ __device__ int use(T x) {
  return x.value();
}
TYPES_AND_WAYS(__device__)
}  // namespace plain

namespace pragma {
HSTDEV_UNCHECKED
template <class T>
__host__ __device__ int use(T x) {
  return x.value();
}
TYPES_AND_WAYS(__device__)
}  // namespace pragma

namespace overloads {
template <hstdev::host_only T>
__host__ int use(T x) {
  return x.value();
}
template <hstdev::device_only T>
__device__ int use(T x) {
  return x.value();
}
template <hstdev::host_device T>
__host__ __device__ int use(T x) {
  return x.value();
}
TYPES_AND_WAYS(__device__)
}  // namespace overloads

namespace bare {
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), int use(T x) { return x.value(); })
TYPES_AND_WAYS(HSTDEV_DEVICE_ONLY)
}  // namespace bare

namespace dispatched {
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int use(T x, hstdev::guarded<T> = {}) { return x.value(); })
TYPES_AND_WAYS(HSTDEV_DEVICE_ONLY)
}  // namespace dispatched

namespace body_guard {
HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int use(T x) {
  hstdev::guard<T>();
  return x.value();
}
TYPES_AND_WAYS(HSTDEV_DEVICE_ONLY)
}  // namespace body_guard

namespace exact {
HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE int use(T x) {
  return dispatched::use(x);
}
TYPES_AND_WAYS(HSTDEV_DEVICE_ONLY)
}  // namespace exact

#endif  // HSTDEV_TESTS_VERDICTS_FORMS_HPP
