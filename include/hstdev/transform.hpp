/// @file
/// An element-wise loop over views, on the side where their memory is.

#ifndef HSTDEV_TRANSFORM_HPP
#define HSTDEV_TRANSFORM_HPP

#include <hstdev/detail/transform/arguments.hpp>
#include <hstdev/detail/transform/host.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/view.hpp>

#if HSTDEV_DETAIL_CAN_LAUNCH
#  include <hstdev/detail/transform/device.hpp>
#elif HSTDEV_DETAIL_HAS_CUDA_RUNTIME
#  include <cuda_runtime_api.h>
#endif

#include <type_traits>

namespace hstdev {
namespace detail {

// The sides that a callable claims. One that claims none is left to the compiler to judge.
template <class F>
constexpr HDC claimed_sides() {
  return has_tag<F> || has_hdc_of<F> || !std::is_class_v<F> || hdc<F> != HDC::Hst ? hdc<F>
                                                                                  : HDC::HstDev;
}

// Says what is wrong with a call, and returns the side on which it runs: None after an error.
template <class Out, class F, class... In>
constexpr HDC side_of_transform() {
  constexpr bool all_views = (view<Out> && ... && view<In>);
  static_assert(all_views,
                "hstdev: transform(out, f, in...) takes views only; wrap each container or pointer "
                "in a hstdev::host_view or hstdev::device_view");
  if constexpr (all_views) {
    constexpr HDC side = hdc<Out, In...>;
    constexpr bool same_rank = ((In::rank() == Out::rank()) && ...);
    constexpr bool writable = !std::is_const_v<typename Out::element_type>;
    constexpr bool f_runs = (claimed_sides<F>() & side) == side;
    constexpr bool can_run = side != HDC::Dev || HSTDEV_DETAIL_CAN_LAUNCH;
    static_assert(side != HDC::None,
                  "hstdev: transform mixes host and device views; copy the data to one side first");
    static_assert(same_rank, "hstdev: the views of a transform must all have the same rank");
    static_assert(writable, "hstdev: the output of transform is a view of const elements");
    static_assert(f_runs || side == HDC::Hst,
                  "hstdev: transform over device views is given a host-only function; pass a "
                  "functor or lambda that is __device__");
    static_assert(f_runs || side == HDC::Dev,
                  "hstdev: transform over host views is given a device-only function");
    static_assert(
        can_run, "hstdev: transform over device views launches a kernel, so call it in a .cu file");
    return same_rank && writable && f_runs && can_run ? side : HDC::None;
  } else {
    return HDC::None;
  }
}

// Checks the views, and does the work on `side`: a host_side or a device_side.
template <class Side, class Out, class F, class... In>
auto run_transform(Side side, const Out& out, F& f, const In&... in) {
  detail::require_all_matching(out, in...);
  if (out.empty()) return;
  side.require_reachable(out, in...);
  const loop_plan<Out, In...> plan(out, in...);
  side.run(plan.loops, f, plan.template operand<typename Out::element_type>(out),
           plan.template operand<const typename In::element_type>(in)...);
}

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME
// A cudaStream_t, or anything that has one to give, as cuda::stream_ref does.
struct stream_handle {
  cudaStream_t value;

  constexpr stream_handle(cudaStream_t stream) noexcept : value(stream) {}

  template <class Stream>
    requires std::is_same_v<decltype(std::declval<const Stream&>().get()), cudaStream_t>
  constexpr stream_handle(const Stream& stream) : value(stream.get()) {}
};

// The literal 0 is a stream too, but is deduced as an int.
template <class T>
concept not_a_stream = !std::is_convertible_v<T, stream_handle> && !std::is_integral_v<T>;
#else
template <class T>
concept not_a_stream = true;
#endif

}  // namespace detail

/// @addtogroup views
/// @{

/// Sets `out(i...) = f(in(i...)...)` for every index, and returns when the result is there. Host
/// views run on the CPU and device views on the GPU; `f` needs no tag. `out` may be an input.
/// ```cpp
/// hstdev::transform(hstdev::host_view(c), plus{}, hstdev::host_view(a), hstdev::host_view(b));
/// ```
/// @throws std::invalid_argument if the extents differ, or an input partly overlaps `out`.
/// @throws cuda_error if the GPU cannot reach a view's memory, or the kernel fails.
template <class Out, class F, class... In>
  requires detail::not_a_stream<Out>
auto transform(const Out& out, F f, const In&... in) {
  constexpr HDC side = detail::side_of_transform<Out, F, In...>();
  if constexpr (side == HDC::Hst) detail::run_transform(detail::host_side{}, out, f, in...);
#if HSTDEV_DETAIL_CAN_LAUNCH
  if constexpr (side == HDC::Dev) {
    detail::run_transform(detail::device_side{nullptr}, out, f, in...);
    if (!out.empty()) detail::require_success(cudaStreamSynchronize(nullptr));
  }
#endif
}

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME
/// The same over device views, enqueued on `stream`: a `cudaStream_t` or a `cuda::stream_ref`. It
/// returns at once, and can be captured in a graph.
/// ```cpp
/// hstdev::transform(stream, c, plus{}, a, b);
/// ```
template <class Out, class F, class... In>
void transform([[maybe_unused]] detail::stream_handle stream, [[maybe_unused]] const Out& out,
               [[maybe_unused]] F f, [[maybe_unused]] const In&... in) {
  constexpr HDC side = detail::side_of_transform<Out, F, In...>();
  static_assert(side != HDC::Hst,
                "hstdev: transform over host views runs on the CPU at once; leave the stream out");
#  if HSTDEV_DETAIL_CAN_LAUNCH
  if constexpr (side == HDC::Dev)
    detail::run_transform(detail::device_side{stream.value}, out, f, in...);
#  endif
}
#endif

/// @}

}  // namespace hstdev

#endif  // HSTDEV_TRANSFORM_HPP
