/// @file
/// A tag for a callable that cannot carry one.

#ifndef HSTDEV_WITH_HDC_HPP
#define HSTDEV_WITH_HDC_HPP

#include <hstdev/dispatch.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

namespace hstdev {
namespace detail {

// Dispatched, so that a callable which cannot run on the stated sides fails the build.
HSTDEV_DISPATCH((HDC Sides, class F, class... Args), (Sides),
  constexpr decltype(auto) call_on(F& callable, Args&&... args)
    { return callable(static_cast<Args&&>(args)...); })

// The result types trail, so that asking for one does not instantiate a body: host code sees no
// more of an extended __device__ lambda than a stand-in.
template <HDC Sides, class F>
struct tagged_callable {
  static constexpr HDC hdc = Sides;
  F callable;

  HSTDEV_UNCHECKED
  template <class... Args>
  HSTDEV_HOST_DEVICE constexpr auto operator()(Args&&... args)
      -> decltype(stl::declval<F&>()(static_cast<Args&&>(args)...)) {
    guard<tagged_callable>();
    return detail::call_on<Sides>(callable, static_cast<Args&&>(args)...);
  }

  HSTDEV_UNCHECKED
  template <class... Args, class Const = const F>
  HSTDEV_HOST_DEVICE constexpr auto operator()(Args&&... args) const
      -> decltype(stl::declval<Const&>()(static_cast<Args&&>(args)...)) {
    guard<tagged_callable>();
    return detail::call_on<Sides>(callable, static_cast<Args&&>(args)...);
  }
};

// Dispatched too, or nvcc would compile a host lambda's implicit copy constructor for the device.
// The host may prepare a device-only callable for a kernel.
HSTDEV_DISPATCH((HDC Sides, class F), (Sides == HDC::Hst ? HDC::Hst : HDC::HstDev),
  constexpr tagged_callable<Sides, stl::decay_t<F>> tag_callable(F&& callable)
    { return {static_cast<F&&>(callable)}; })

}  // namespace detail

/// @ingroup functions
/// A copy of `callable` whose hstdev::hdc is `Sides`; calling it on another side fails the build.
/// A plain lambda counts as host-only, so this is how device or dispatched code passes one on.
/// ```cpp
/// repeat(3, hstdev::with_hdc<hstdev::HDC::Dev>([&](int i) { *out += i; }));
/// ```
HSTDEV_UNCHECKED
template <HDC Sides, class F>
[[nodiscard]] HSTDEV_HOST_DEVICE constexpr auto with_hdc(F&& callable) {
  static_assert(Sides != HDC::None, "hstdev: with_hdc needs a side: HDC::Hst, Dev or HstDev");
  if constexpr (Sides == HDC::Hst) guard<detail::tagged_callable<Sides, detail::stl::decay_t<F>>>();
  return detail::tag_callable<Sides>(static_cast<F&&>(callable));
}

}  // namespace hstdev

#endif  // HSTDEV_WITH_HDC_HPP
