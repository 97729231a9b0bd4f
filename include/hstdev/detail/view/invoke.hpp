// A view is an mdspan, so `invoke(f, view)` finds cuda::std::invoke, which ties with std::invoke.
// This overload has their parameters, and settles it by its constraint.

#ifndef HSTDEV_DETAIL_VIEW_INVOKE_HPP
#define HSTDEV_DETAIL_VIEW_INVOKE_HPP

#include <hstdev/detail/view/accessor.hpp>
#include <hstdev/invoke.hpp>

#include <type_traits>

namespace hstdev::detail::views {

HSTDEV_UNCHECKED
template <class F, class... Args>
  requires(view<std::remove_cvref_t<Args>> || ...)
HSTDEV_HOST_DEVICE constexpr auto invoke(F&& callable, Args&&... args) noexcept(
    noexcept(hstdev::invoke(static_cast<F&&>(callable), static_cast<Args&&>(args)...)))
    -> decltype(hstdev::invoke(static_cast<F&&>(callable), static_cast<Args&&>(args)...)) {
  return hstdev::invoke(static_cast<F&&>(callable), static_cast<Args&&>(args)...);
}

}  // namespace hstdev::detail::views

#endif  // HSTDEV_DETAIL_VIEW_INVOKE_HPP
