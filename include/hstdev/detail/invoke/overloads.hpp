// The three kinds of call that invoke makes.

#ifndef HSTDEV_DETAIL_INVOKE_OVERLOADS_HPP
#define HSTDEV_DETAIL_INVOKE_OVERLOADS_HPP

#include <hstdev/detail/invoke/call.hpp>
#include <hstdev/detail/invoke/object.hpp>
#include <hstdev/guard.hpp>

namespace hstdev::detail {

HSTDEV_UNCHECKED
template <class F, class... Args>
HSTDEV_HOST_DEVICE constexpr auto invoke_any(F&& callable, Args&&... args) noexcept(
    noexcept(static_cast<F&&>(callable)(static_cast<Args&&>(args)...)))
    -> decltype(static_cast<F&&>(callable)(static_cast<Args&&>(args)...)) {
  using result = decltype(static_cast<F&&>(callable)(static_cast<Args&&>(args)...));
  using plan = call_plan<F, result, Args...>;
  plan::guard_types();
  if constexpr (plan::checked_sides == HDC::None) {
    return static_cast<F&&>(callable)(static_cast<Args&&>(args)...);
  } else {
    return detail::call_on<plan::checked_sides>(static_cast<F&&>(callable),
                                                static_cast<Args&&>(args)...);
  }
}

template <class Class, class Member, class Object>
  requires(!stl::is_function_v<Member>)
HSTDEV_HOST_DEVICE constexpr auto invoke_any(Member Class::* member, Object&& object) noexcept(
    noexcept(detail::object_in<Class>(static_cast<Object&&>(object))))
    -> decltype((detail::object_in<Class>(static_cast<Object&&>(object)).*member)) {
  return detail::object_in<Class>(static_cast<Object&&>(object)).*member;
}

HSTDEV_UNCHECKED
template <class Class, class Function, class Object, class... Args>
  requires stl::is_function_v<Function>
HSTDEV_HOST_DEVICE constexpr auto invoke_any(
    Function Class::* function, Object&& object,
    Args&&... args) noexcept(noexcept((detail::object_in<Class>(static_cast<Object&&>(object)).*
                                       function)(static_cast<Args&&>(args)...)))
    -> decltype((detail::object_in<Class>(static_cast<Object&&>(object)).*
                 function)(static_cast<Args&&>(args)...)) {
  guard<Function Class::*>();
  return detail::call_member(function, detail::object_in<Class>(static_cast<Object&&>(object)),
                             static_cast<Args&&>(args)...);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_INVOKE_OVERLOADS_HPP
