/// @file
/// Calls any callable on the side that the caller runs on.

#ifndef HSTDEV_INVOKE_HPP
#define HSTDEV_INVOKE_HPP

#include <hstdev/detail/invoke/overloads.hpp>
#include <hstdev/guard.hpp>

namespace hstdev {

/// @ingroup functions
/// `std::invoke` for both sides. It takes a plain lambda wherever that was written, and fails the
/// build for any other callable on the wrong side. A dispatched function leaves its callables out
/// of its expression, takes them by reference, and calls them through this.
/// ```cpp
/// HSTDEV_DISPATCH((class C, class F), (hstdev::hdc<C>),
///   void each(C& c, F&& f, hstdev::guarded<C> = {}) { for (auto& x : c) hstdev::invoke(f, x); })
/// ```
/// @param call The callable, and then its arguments. They are one pack, so that `std::invoke` is
/// the better match in a call that finds both.
HSTDEV_UNCHECKED
template <class... Call>
HSTDEV_HOST_DEVICE constexpr auto invoke(Call&&... call) noexcept(
    noexcept(detail::invoke_any(static_cast<Call&&>(call)...)))
    -> decltype(detail::invoke_any(static_cast<Call&&>(call)...)) {
  return detail::invoke_any(static_cast<Call&&>(call)...);
}

}  // namespace hstdev

#endif  // HSTDEV_INVOKE_HPP
