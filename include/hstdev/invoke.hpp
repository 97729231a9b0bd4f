/// @file
/// Calls any callable on the side that the caller runs on.

#ifndef HSTDEV_INVOKE_HPP
#define HSTDEV_INVOKE_HPP

#include <hstdev/detail/invoke/call.hpp>
#include <hstdev/detail/invoke/object.hpp>
#include <hstdev/guard.hpp>

namespace hstdev {

/// @ingroup functions
/// `std::invoke` for both sides. It takes a plain lambda wherever that was written, and fails the
/// build for any other callable on the wrong side. A dispatched function leaves its callables out
/// of its expression, takes them by reference, and calls them through this.
/// ```cpp
/// HSTDEV_DISPATCH((class C, class F), (hstdev::hdc<C>),
///   void each(C& c, F&& f) { for (auto& x : c) hstdev::invoke(f, x); })
/// ```
HSTDEV_UNCHECKED
template <class F, class... Args>
HSTDEV_HOST_DEVICE constexpr auto invoke(F&& callable, Args&&... args) noexcept(
    noexcept(static_cast<F&&>(callable)(static_cast<Args&&>(args)...)))
    -> decltype(static_cast<F&&>(callable)(static_cast<Args&&>(args)...)) {
  using result = decltype(static_cast<F&&>(callable)(static_cast<Args&&>(args)...));
  using plan = detail::call_plan<F, result, Args...>;
  plan::guard_types();
  if constexpr (plan::checked_sides == HDC::None) {
    return static_cast<F&&>(callable)(static_cast<Args&&>(args)...);
  } else {
    return detail::call_on<plan::checked_sides>(static_cast<F&&>(callable),
                                                static_cast<Args&&>(args)...);
  }
}

/// @cond
template <class Class, class Member, class Object>
  requires(!detail::stl::is_function_v<Member>)
HSTDEV_HOST_DEVICE constexpr auto invoke(Member Class::* member, Object&& object) noexcept(
    noexcept(detail::object_in<Class>(static_cast<Object&&>(object))))
    -> decltype((detail::object_in<Class>(static_cast<Object&&>(object)).*member)) {
  return detail::object_in<Class>(static_cast<Object&&>(object)).*member;
}

HSTDEV_UNCHECKED
template <class Class, class Function, class Object, class... Args>
  requires detail::stl::is_function_v<Function>
HSTDEV_HOST_DEVICE constexpr auto invoke(
    Function Class::* function, Object&& object,
    Args&&... args) noexcept(noexcept((detail::object_in<Class>(static_cast<Object&&>(object)).*
                                       function)(static_cast<Args&&>(args)...)))
    -> decltype((detail::object_in<Class>(static_cast<Object&&>(object)).*
                 function)(static_cast<Args&&>(args)...)) {
  guard<Function Class::*>();
  return detail::call_member(function, detail::object_in<Class>(static_cast<Object&&>(object)),
                             static_cast<Args&&>(args)...);
}
/// @endcond

}  // namespace hstdev

#endif  // HSTDEV_INVOKE_HPP
