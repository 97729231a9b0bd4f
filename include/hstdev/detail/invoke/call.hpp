// How a callable is called, and how much of that call nvcc is left to check.

#ifndef HSTDEV_DETAIL_INVOKE_CALL_HPP
#define HSTDEV_DETAIL_INVOKE_CALL_HPP

#include <hstdev/dispatch.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   12 __FILE__
#endif

namespace hstdev::detail {

// Dispatched, so that a callable which cannot run on the stated sides fails the build.
HSTDEV_DISPATCH((HDC Sides, class F, class... Args), (Sides),
  constexpr decltype(auto) call_on(F&& callable, Args&&... args)
    { return static_cast<F&&>(callable)(static_cast<Args&&>(args)...); })

HSTDEV_DISPATCH((class Function, class Object, class... Args), (hdc<Function>),
  constexpr decltype(auto) call_member(Function function, Object&& object, Args&&... args)
    { return (static_cast<Object&&>(object).*function)(static_cast<Args&&>(args)...); })

// The call may copy or destroy such an argument or result, which takes host code.
template <class T>
concept host_object = requires { sizeof(T); } && stl::is_class_v<stl::remove_cvref_t<T>> &&
                      !stl::is_trivially_copyable_v<stl::remove_cvref_t<T>> &&
                      guarded_hdc<stl::remove_cvref_t<T>> == HDC::Hst;

template <class T>
using if_host_object = stl::conditional_t<host_object<T>, T, void>;

template <class T>
concept no_obstacle = !requires { sizeof(T); } || host_device<T>;

template <class F, class Result, class... Args>
struct call_plan {
  using made = stl::conditional_t<stl::is_reference_v<Result>, void, Result>;
  static constexpr HDC sides = guarded_hdc<stl::remove_cvref_t<F>>;
  static constexpr bool needs_host =
      sides == HDC::HstDev && (host_object<made> || ... || host_object<Args>);

  // None for a plain lambda, and for a call operator that may be dispatched on its arguments.
  static constexpr HDC checked_sides =
      needs_host                                                             ? HDC::Hst
      : sides != HDC::HstDev || (host_device<F> && ... && no_obstacle<Args>) ? sides
                                                                             : HDC::None;

  HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE static constexpr void guard_types() {
    guard<F>();
    if constexpr (needs_host) guard<if_host_object<made>, if_host_object<Args>...>();
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_INVOKE_CALL_HPP
