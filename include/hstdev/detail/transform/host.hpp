// transform on the CPU.
//
// Every function from transform down to the call of `f` has a deduced return type. nvcc then
// instantiates it at the call, which is the one time that it reports a plain __device__ `f`.

#ifndef HSTDEV_DETAIL_TRANSFORM_HOST_HPP
#define HSTDEV_DETAIL_TRANSFORM_HOST_HPP

#include <hstdev/detail/transform/loop_nest.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   13 __FILE__
#endif

namespace hstdev::detail {

// The shape of loop that compilers vectorise.
template <class F, class Out, class... In>
auto transform_contiguous(size_t count, F& f, Out* out, In*... in) {
  for (size_t i = 0; i < count; ++i) out[i] = f(in[i]...);
}

// Along one row, from `index` up to the column `end`.
template <size_t Depth, class F, class Out, class... In>
auto transform_up_to(size_t end, per_loop<Depth> index, F& f, const Out out, const In... in) {
  for (; index[0] < end; ++index[0]) *out.at(index) = f(*in.at(index)...);
}

// A transposed input has a cache line for each column. A tile is narrow, so those stay in the
// cache.
template <size_t Depth, class F, class... Operands>
auto transform_in_tiles(const loop_nest<Depth> loops, F& f, const Operands... operands) {
  constexpr size_t width = 16;
  constexpr size_t height = 256;
  for (size_t top = 0; top < loops.rows();) {
    per_loop<Depth> index = loops.start_of(top);
    const size_t first = index[1];
    const size_t rows = at_most(height, loops.extent[1] - first);
    for (; index[0] < loops.columns(); index[0] += width) {
      const size_t end = at_most(loops.columns(), index[0] + width);
      for (index[1] = first; index[1] < first + rows; ++index[1]) {
        detail::transform_up_to(end, index, f, operands...);
      }
    }
    top += rows;
  }
}

struct host_side {
  // Nothing tells a pointer that the CPU cannot follow.
  template <class... Views>
  void require_reachable(const Views&... /*views*/) const {}

  template <class Plan, class F, class Out, class... In>
  auto run(const Plan& plan, F& f, const Out out, const In... in) const {
    const auto loops = plan.loops;
    if constexpr (Plan::may_be_transposed) {
      if ((detail::is_transposed(in) || ...))
        return detail::transform_in_tiles(loops, f, out, in...);
    }
    const size_t rows = loops.rows();
    for (size_t row = 0; row < rows; ++row) {
      const auto index = loops.start_of(row);
      if constexpr (Plan::may_be_contiguous) {
        if (((out.stride(0) == 1) && ... && (in.stride(0) == 1))) {
          detail::transform_contiguous(loops.columns(), f, out.at(index), in.at(index)...);
          continue;
        }
      }
      detail::transform_up_to(loops.columns(), index, f, out, in...);
    }
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_HOST_HPP
