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
auto transform_row(size_t count, F& f, Out* out, In*... in) {
  for (size_t i = 0; i < count; ++i) out[i] = f(in[i]...);
}

struct host_side {
  // Nothing tells a pointer that the CPU cannot follow.
  template <class... Views>
  void require_reachable(const Views&... /*views*/) const {}

  template <size_t Depth, class F, class Out, class... In>
  auto run(const loop_nest<Depth> loops, F& f, const Out out, const In... in) const {
    const size_t rows = loops.rows();
    for (size_t row = 0; row < rows; ++row) {
      per_loop<Depth> index = loops.start_of(row);
      if constexpr (Out::is_strided) {
        if (detail::rows_are_contiguous(out, in...)) {
          detail::transform_row(loops.columns(), f, out.at(index), in.at(index)...);
          continue;
        }
      }
      for (; index[0] < loops.columns(); ++index[0]) *out.at(index) = f(*in.at(index)...);
    }
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_HOST_HPP
