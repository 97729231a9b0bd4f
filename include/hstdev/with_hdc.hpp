/// @file
/// A tag for a callable that cannot carry one.

#ifndef HSTDEV_WITH_HDC_HPP
#define HSTDEV_WITH_HDC_HPP

#include <hstdev/detail/with_hdc/tagged_callable.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

namespace hstdev {

/// @ingroup functions
/// A copy of `callable` whose hstdev::hdc is `Sides`; calling it on another side fails the build.
/// It passes a plain lambda to a function that is dispatched on its callable. One that calls it
/// through hstdev::invoke needs no wrapper.
/// ```cpp
/// repeat(3, hstdev::with_hdc<hstdev::HDC::Dev>([&](int i) { *out += i; }));
/// ```
HSTDEV_UNCHECKED
template <HDC Sides, class F>
[[nodiscard]] HSTDEV_HOST_DEVICE constexpr auto with_hdc(F&& callable) {
  static_assert(Sides != HDC::None, "hstdev: with_hdc needs a side: HDC::Hst, Dev or HstDev");
  if constexpr (Sides == HDC::Hst) guard<detail::tagged_callable<Sides, detail::stl::decay_t<F>>>();
  if constexpr (detail::stl::is_function_v<detail::stl::remove_cvref_t<F>>) {
    return detail::tagged_function<Sides, detail::stl::decay_t<F>>{{callable}};
  } else {
    return detail::tag_callable<Sides>(static_cast<F&&>(callable));
  }
}

}  // namespace hstdev

#endif  // HSTDEV_WITH_HDC_HPP
