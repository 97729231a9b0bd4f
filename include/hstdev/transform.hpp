/// @file
/// An element-wise loop over views, on the side where their memory is.

#ifndef HSTDEV_TRANSFORM_HPP
#define HSTDEV_TRANSFORM_HPP

#include <hstdev/detail/transform/arguments.hpp>
#include <hstdev/detail/transform/host.hpp>
#include <hstdev/detail/transform/loop_plan.hpp>
#include <hstdev/detail/transform/side.hpp>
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

// Checks the views, and does the work on `side`: a host_side or a device_side.
template <class Side, class Out, class F, class... In>
auto run_transform(Side side, const Out& out, F& f, const In&... in) {
  detail::require_all_matching(out, in...);
  if (out.empty()) return;
  side.require_reachable(out, in...);
  const loop_plan<Out, In...> plan(out, in...);
  side.run(plan, f, plan.template operand<typename Out::element_type>(out),
           plan.template operand<const typename In::element_type>(in)...);
}

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME
template <class Stream>
concept gives_a_stream =
    std::is_same_v<decltype(std::declval<const Stream&>().get()), cudaStream_t>;

// Anything that converts to a cudaStream_t, or has one to give as cuda::stream_ref does.
struct stream_handle {
  cudaStream_t value;

  constexpr stream_handle(cudaStream_t stream) noexcept : value(stream) {}

  template <gives_a_stream Stream>
  constexpr stream_handle(const Stream& stream) : value(stream.get()) {}

  template <class Stream>
    requires(!gives_a_stream<Stream> && std::is_class_v<std::remove_reference_t<Stream>> &&
             std::is_convertible_v<Stream, cudaStream_t>)
  constexpr stream_handle(Stream&& stream) : value(static_cast<Stream&&>(stream)) {}
};

// The literal 0 is a stream too, but is deduced as an int.
template <class T>
concept not_a_stream = !std::is_convertible_v<T&, stream_handle> && !std::is_integral_v<T>;
#else
template <class T>
concept not_a_stream = true;
#endif

template <class... Args>
inline constexpr bool is_over_views = false;

template <view Out, class F, view... In>
inline constexpr bool is_over_views<Out, F, In...> = true;

}  // namespace detail

/// @cond
// These take anything, so as to say what is wrong with it. No argument's namespace must find them.
namespace detail::by_name::inline HSTDEV_DETAIL_STREAM_NAMESPACE {
/// @endcond

/// @addtogroup views
/// @{

/// Sets `out(i...) = f(in(i...)...)` for every index, and returns when the result is there. Host
/// views run on the CPU and device views on the GPU. A managed view fits either, and if all are
/// such, it is the GPU. `f` needs no tag. `out` may be an input.
/// ```cpp
/// hstdev::transform(hstdev::host_view(c), plus{}, hstdev::host_view(a), hstdev::host_view(b));
/// ```
/// @throws std::invalid_argument if the extents differ, or an element of `out` is also found at
/// another index of any view.
/// @throws cuda_error if the GPU cannot reach a view's memory, or the kernel fails.
template <class Out, class F, class... In>
  requires detail::not_a_stream<Out>
auto transform(const Out& out, F f, const In&... in) {
  constexpr HDC side = detail::side_of_transform<Out, F, In...>();
  if constexpr (side == HDC::Hst) detail::run_transform(detail::host_side{}, out, f, in...);
#if HSTDEV_DETAIL_CAN_LAUNCH
  if constexpr (side == HDC::Dev) {
    detail::run_transform(detail::device_side{HSTDEV_DETAIL_DEFAULT_STREAM}, out, f, in...);
    if (!out.empty()) detail::require_success(cudaStreamSynchronize(HSTDEV_DETAIL_DEFAULT_STREAM));
  }
#endif
}

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME
/// The same over device views, enqueued on `stream`: a `cuda::stream_ref`, or anything that
/// converts to a `cudaStream_t`. It returns at once, and can be captured in a graph.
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
  if constexpr (side == HDC::Dev) {
    const detail::device_side gpu{stream.value ? stream.value : HSTDEV_DETAIL_DEFAULT_STREAM};
    detail::run_transform(gpu, out, f, in...);
  }
#  endif
}
#endif

/// @}

/// @cond
}  // namespace detail::by_name::inline HSTDEV_DETAIL_STREAM_NAMESPACE

using namespace detail::by_name;

// What a call without `hstdev::` finds through its views. Any other transform that fits as well is
// more specialised than these.
namespace detail::views::inline HSTDEV_DETAIL_STREAM_NAMESPACE {

template <class... Args>
  requires is_over_views<Args...>
auto transform(Args... args) {
  hstdev::transform(static_cast<Args&&>(args)...);
}

#if HSTDEV_DETAIL_HAS_CUDA_RUNTIME
template <class... Args>
  requires is_over_views<Args...>
void transform(stream_handle stream, Args... args) {
  hstdev::transform(stream, static_cast<Args&&>(args)...);
}
#endif

}  // namespace detail::views::inline HSTDEV_DETAIL_STREAM_NAMESPACE
/// @endcond

}  // namespace hstdev

#endif  // HSTDEV_TRANSFORM_HPP
