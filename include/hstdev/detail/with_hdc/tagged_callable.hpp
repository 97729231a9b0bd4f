// The wrapper that with_hdc returns.

#ifndef HSTDEV_DETAIL_WITH_HDC_TAGGED_CALLABLE_HPP
#define HSTDEV_DETAIL_WITH_HDC_TAGGED_CALLABLE_HPP

#include <hstdev/detail/invoke/call.hpp>
#include <hstdev/dispatch.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   13 __FILE__
#endif

namespace hstdev::detail {

// A namespace of its own, so that a wrapper as an argument finds no function of `detail`.
namespace callables {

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

// A function that with_hdc was given by name. Its address belongs to the side that named it.
template <HDC Sides, class Pointer>
struct tagged_function : tagged_callable<Sides, Pointer> {};

}  // namespace callables

using callables::tagged_callable;
using callables::tagged_function;

// Dispatched too, or nvcc would compile a host lambda's implicit copy constructor for the device.
// The host may prepare a device-only callable for a kernel.
HSTDEV_DISPATCH((HDC Sides, class F), (Sides == HDC::Hst ? HDC::Hst : HDC::HstDev),
  constexpr tagged_callable<Sides, stl::decay_t<F>> tag_callable(F&& callable)
    { return {static_cast<F&&>(callable)}; })

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_WITH_HDC_TAGGED_CALLABLE_HPP
