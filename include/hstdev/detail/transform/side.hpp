// The checks of a call of transform that need only its types, and the side that they leave.

#ifndef HSTDEV_DETAIL_TRANSFORM_SIDE_HPP
#define HSTDEV_DETAIL_TRANSFORM_SIDE_HPP

#include <hstdev/detail/with_hdc/tagged_callable.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/view.hpp>

#include <type_traits>

namespace hstdev::detail {

// The sides that a callable claims. One that claims none is left to the compiler to check.
template <class F>
constexpr HDC claimed_sides() {
  return has_tag<F> || has_hdc_of<F> || !std::is_class_v<F> || hdc<F> != HDC::Hst ? hdc<F>
                                                                                  : HDC::HstDev;
}

// No address serves both sides. A pointer that is stated to be device-only may have come from
// there.
template <class F>
inline constexpr bool holds_host_address = false;

template <HDC Sides, class Pointer>
inline constexpr bool holds_host_address<tagged_function<Sides, Pointer>> = true;

template <HDC Sides, class F>
inline constexpr bool holds_host_address<tagged_callable<Sides, F>> =
    (std::is_pointer_v<F> && Sides != HDC::Dev) || holds_host_address<F>;

template <class F, class... Views>
constexpr bool can_run_on_device() {
  constexpr bool f_runs = includes_device(claimed_sides<F>());
  constexpr bool f_crosses = !holds_host_address<F>;
  constexpr bool elements_cross = !(shrinks_on_device<typename Views::element_type> || ...);
  constexpr bool can_launch = HSTDEV_DETAIL_CAN_LAUNCH && sizeof...(Views) > 0;
  static_assert(f_runs,
                "hstdev: transform over device views is given a host-only function; pass a "
                "functor or lambda that is __device__");
  static_assert(f_crosses || !f_runs,
                "hstdev: transform over device views is given a function's address on the host, "
                "which no kernel can call; pass a functor or lambda that calls the function");
  static_assert(elements_cross,
                "hstdev: transform over device views is given long double elements, which the GPU "
                "does not have; use double");
  static_assert(can_launch,
                "hstdev: transform over device views launches a kernel, so call it in a .cu file");
  return f_runs && f_crosses && elements_cross && can_launch;
}

template <class F>
constexpr bool can_run_on_host() {
  constexpr bool f_runs = (claimed_sides<F>() & HDC::Hst) == HDC::Hst;
  static_assert(f_runs, "hstdev: transform over host views is given a device-only function");
  return f_runs;
}

// Says what is wrong with a call, and returns the side on which it runs: None after an error.
template <class Out, class F, class... In>
constexpr HDC side_of_transform() {
  constexpr bool all_views = (view<Out> && ... && view<In>);
  static_assert(all_views,
                "hstdev: transform(out, f, in...) takes views only; wrap each container or pointer "
                "in a hstdev::host_view or hstdev::device_view");
  if constexpr (all_views) {
    constexpr HDC sides = hdc<Out, In...>;
    constexpr bool same_rank = ((In::rank() == Out::rank()) && ...);
    constexpr bool writable = !std::is_const_v<typename Out::element_type>;
    static_assert(sides != HDC::None,
                  "hstdev: transform mixes host and device views; copy the data to one side first");
    static_assert(same_rank, "hstdev: the views of a transform must all have the same rank");
    static_assert(writable, "hstdev: the output of transform is a view of const elements");
    if constexpr (same_rank && writable && includes_device(sides)) {
      if (can_run_on_device<F, Out, In...>()) return HDC::Dev;
    } else if constexpr (same_rank && writable && sides == HDC::Hst) {
      if (can_run_on_host<F>()) return HDC::Hst;
    }
  }
  return HDC::None;
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_SIDE_HPP
