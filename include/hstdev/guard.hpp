/// @file
/// A check of sides that holds through any code in between.

#ifndef HSTDEV_GUARD_HPP
#define HSTDEV_GUARD_HPP

#include <hstdev/detail/guard/culprit.hpp>
#include <hstdev/detail/guard/wrong_side.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

/// @ingroup functions
/// Turns nvcc's check of execution spaces off for the `__host__ __device__` template that follows.
/// Alone it lets wrong programs build, so start the body with hstdev::guard.
/// ```cpp
/// HSTDEV_UNCHECKED
/// template <class C>
/// HSTDEV_HOST_DEVICE auto first(const C& c) {
///   hstdev::guard<C>();
///   return c[0];
/// }
/// ```
#define HSTDEV_UNCHECKED HSTDEV_DETAIL_SPACE_CHECK_OFF

namespace hstdev {
namespace detail {

template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void use_type() {
  if constexpr (!has_no_culprit<T>::value) use_host_only_type<culprit<T>>();
  if constexpr (!runs_on_host<T>) use_device_only_type<T>();
}

}  // namespace detail

/// @ingroup functions
/// Emits nothing on a side where all of `Ts` may run, and fails the build if code for another side
/// reaches it. A plain lambda passes on either side. It does nothing in constant evaluation or
/// under a plain C++ compiler.
/// ```cpp
/// HSTDEV_UNCHECKED
/// template <class C>
/// HSTDEV_HOST_DEVICE int total(const C& c) {
///   hstdev::guard<C>();
///   return detail::total(c);
/// }
/// ```
template <class... Ts>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE constexpr void guard() noexcept {
  constexpr HDC sides = (HDC::HstDev & ... & detail::guarded_hdc<detail::stl::remove_cvref_t<Ts>>);
  if constexpr (detail::some_side<sides>::value != HDC::HstDev) {
    if (!HSTDEV_DETAIL_IS_CONSTANT_EVALUATED()) {
      (detail::use_type<detail::stl::remove_cvref_t<Ts>>(), ...);
    }
  }
}

}  // namespace hstdev

#endif  // HSTDEV_GUARD_HPP
