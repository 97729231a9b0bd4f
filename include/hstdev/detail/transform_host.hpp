// transform on the CPU.
//
// Every function from transform down to the call of `f` has a deduced return type. nvcc then
// instantiates it at the call, which is the one time that it reports a plain __device__ `f`.

#ifndef HSTDEV_DETAIL_TRANSFORM_HOST_HPP
#define HSTDEV_DETAIL_TRANSFORM_HOST_HPP

#include <hstdev/detail/loop_nest.hpp>

namespace hstdev::detail {

// The shape of loop that compilers vectorise.
template <class F, class Out, class... In>
auto transform_row(size_t count, F& f, Out* out, In*... in) {
  for (size_t i = 0; i < count; ++i) out[i] = f(in[i]...);
}

template <size_t Depth, class F, class Out, class... In>
auto transform_on_host(const loop_nest<Depth> loops, F& f, const Out out, const In... in) {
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

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_HOST_HPP
