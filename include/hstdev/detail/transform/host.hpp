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

template <size_t Depth, class F, class Out, class... In>
auto transform_row(size_t columns, per_loop<Depth> index, F& f, const Out out, const In... in) {
  for (; index[0] < columns; ++index[0]) *out.at(index) = f(*in.at(index)...);
}

// A narrow strip of rows, from the operands' origins. The fewer instructions a row takes, the more
// rows the CPU fetches at once, so `Width` is a constant.
template <size_t Width, class F, class Out, class... In>
auto transform_strip(size_t rows, F& f, const Out out, const In... in) {
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < Width; ++column) {
      *out.at({column, row}) = f(*in.at({column, row})...);
    }
  }
}

template <class T, size_t Depth>
strided_operand<T, 2> plane_at(const per_loop<Depth>& index,
                               const strided_operand<T, Depth>& whole) {
  return {whole.at(index), {whole.stride(0), whole.stride(1)}};
}

// A transposed input has a cache line for each column. A tile is narrow, so those stay in the cache
// even if all compete for one set of it.
template <size_t Depth, class F, class... Operands>
auto transform_in_tiles(const loop_nest<Depth> loops, F& f, const Operands... operands) {
  constexpr size_t width = 8;
  constexpr size_t height = 256;
  for (size_t top = 0; top < loops.rows();) {
    per_loop<Depth> index = loops.start_of(top);
    const size_t rows = at_most(height, loops.extent[1] - index[1]);
    for (; index[0] + width <= loops.columns(); index[0] += width) {
      detail::transform_strip<width>(rows, f, detail::plane_at(index, operands)...);
    }
    for (; index[0] < loops.columns(); ++index[0]) {
      detail::transform_strip<1>(rows, f, detail::plane_at(index, operands)...);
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
      if ((detail::is_transposed(in) || ...)) {
        return detail::transform_in_tiles(loops, f, out, in...);
      }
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
      detail::transform_row(loops.columns(), index, f, out, in...);
    }
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_HOST_HPP
