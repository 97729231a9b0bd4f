// What one GPU thread of transform does. A plain compiler builds it too, so that the tests can run
// every thread on the CPU.

#ifndef HSTDEV_DETAIL_TRANSFORM_THREAD_HPP
#define HSTDEV_DETAIL_TRANSFORM_THREAD_HPP

#include <hstdev/detail/transform/pack.hpp>
#include <hstdev/detail/transform/work_split.hpp>

#include <cstdint>
#include <type_traits>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   15 __FILE__
#endif

namespace hstdev::detail {

template <size_t Width, bool Aligned, size_t Depth, class T>
HSTDEV_DEVICE size_t head_size(const T* row) {
  if constexpr (Aligned) {
    return 0;
  } else {
    const size_t position = reinterpret_cast<std::uintptr_t>(row) / sizeof(T) + Width;
    return Width + (0 - position) % body_alignment<Width, Depth>;
  }
}

template <size_t Width, class F, class Out, class... In>
HSTDEV_DEVICE void transform_pack(F& f, Out* out, const pack<In, Width>&... in) {
  // An assignment that is no conversion may depend on the old value.
  constexpr bool overwrites = std::is_convertible_v<decltype(f(in.elements[0]...)), Out>;
  pack<Out, Width> result = overwrites ? pack<Out, Width>() : load_pack<Width, true>(out);
  HSTDEV_DETAIL_UNROLL
  for (size_t i = 0; i < Width; ++i) result.elements[i] = f(in.elements[i]...);
  store_pack(out, result);
}

template <size_t Width, bool Aligned, size_t Depth, class F, class Out, class... In>
HSTDEV_DEVICE void run_thread(size_t thread, work_split<Width, Aligned, Depth> split, F& f,
                              const Out& out, const In&... in) {
  const size_t row = Depth == 1 ? 0 : thread / split.threads;
  const size_t item = thread - row * split.threads;
  if (row >= split.rows || item >= split.packs + split.singles) return;

  per_loop<Depth> index = split.loops.start_of(row);
  size_t column = item;
  if constexpr (Width > 0) {
    const size_t head = head_size<Width, Aligned, Depth>(out.at(index));
    if (item < split.packs) {
      column = head + item * Width;
      transform_pack<Width>(f, out.at(index) + column,
                            load_pack<Width, Aligned>(in.at(index) + column)...);
      return;
    }
    column -= split.packs;
    if (column >= head) column += split.packs * Width;
  }
  index[0] = column;
  *out.at(index) = f(*in.at(index)...);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_THREAD_HPP
