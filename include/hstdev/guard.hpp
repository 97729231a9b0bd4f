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
/// Alone it lets wrong programs build, so start the body with hstdev::guard, or only call a
/// function that takes hstdev::guarded.
/// ```cpp
/// HSTDEV_UNCHECKED
/// template <class... Cs>
/// HSTDEV_HOST_DEVICE int total(const Cs&... cs) {
///   return detail::total({}, cs...);
/// }
/// ```
#define HSTDEV_UNCHECKED HSTDEV_DETAIL_SPACE_CHECK_OFF

namespace hstdev {
namespace detail {

template <class T, lambdas Lambdas>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void use_type() {
  if constexpr (!stl::is_void_v<culprit<T, Lambdas>>) use_host_only_type<culprit<T, Lambdas>>();
  if constexpr (!runs_on_host<T>) use_device_only_type<T>();
}

// `Sides` are those that all of `Ts` share.
template <HDC Sides, lambdas Lambdas, class... Ts>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE constexpr void use_types() {
  if constexpr (some_side<Sides>::value != HDC::HstDev) {
    if (!HSTDEV_DETAIL_IS_CONSTANT_EVALUATED()) (use_type<stl::remove_cvref_t<Ts>, Lambdas>(), ...);
  }
}

namespace hint {

// What `guarded` stands for. When nvcc refuses a call it prints the callee's parameters and nothing
// else of ours, so the name has to give the cause.
template <class... Ts>
struct a_class_without_an_hdc_tag_is_host_only {
  HSTDEV_HOST_DEVICE
  HSTDEV_DETAIL_ALWAYS_INLINE constexpr a_class_without_an_hdc_tag_is_host_only() noexcept {
    use_types<hdc<Ts...>, lambdas::fail, Ts...>();
  }
};

}  // namespace hint
}  // namespace detail

/// @ingroup functions
/// Emits nothing on a side where all of `Ts` may run, and fails the build if code for another side
/// reaches it. A plain lambda passes on either side. It does nothing in constant evaluation or
/// under a plain C++ compiler.
/// ```cpp
/// HSTDEV_UNCHECKED
/// template <class C>
/// HSTDEV_HOST_DEVICE auto first(const C& c) {
///   hstdev::guard<C>();
///   return c[0];
/// }
/// ```
template <class... Ts>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE constexpr void guard() noexcept {
  constexpr HDC sides = (HDC::HstDev & ... & detail::guarded_hdc<detail::stl::remove_cvref_t<Ts>>);
  detail::use_types<sides, detail::lambdas::pass, Ts...>();
}

/// @ingroup functions
/// The last parameter of a dispatched function, with the default `{}` and the types of the
/// function's expression. The caller constructs it, and so has a guard: the build fails wherever
/// code for the wrong side reaches the call, even if nvcc's check is off there. It adds no
/// instruction. Unlike hstdev::guard, and like dispatch, it takes a plain lambda for host-only.
/// ```cpp
/// HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
///   int last(const C& c, hstdev::guarded<C> = {}) { return c[c.size() - 1]; })
/// ```
template <class... Ts>
using guarded = detail::hint::a_class_without_an_hdc_tag_is_host_only<Ts...>;

}  // namespace hstdev

#endif  // HSTDEV_GUARD_HPP
