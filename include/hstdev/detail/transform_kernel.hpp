// transform's kernel, and how it shares a row out among threads.
//
// A row is a head, a body of packs and a tail. Each pack and each element of head and tail gets a
// thread of its own, so no thread loops. A row that cannot be packed is all tail.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_HPP

#include <hstdev/detail/loop_nest.hpp>
#include <hstdev/detail/pack.hpp>

#include <cstdint>
#include <type_traits>

namespace hstdev::detail {

// Measured: see "The kernel" in docs/internals.md.
inline constexpr unsigned large_block = 768;
inline constexpr unsigned small_block = 256;

// Eight packs of 16 bytes fill a cache line. A flat body starts on one, and so do a row's threads.
inline constexpr size_t packs_per_line = 8;

template <size_t Depth>
struct work_split {
  loop_nest<Depth> loops;
  size_t rows;
  size_t packs;    // in the body of a row
  size_t singles;  // elements in head and tail
  size_t threads;  // for all of these, and perhaps some that idle
};

// The number of elements to which the start of a shifted body is aligned in the output.
template <size_t Width, size_t Depth>
inline constexpr size_t body_alignment = Depth == 1 ? Width * packs_per_line : Width;

template <size_t Width, bool Aligned, size_t Depth>
constexpr work_split<Depth> split_rows(const loop_nest<Depth>& loops, bool can_pack) {
  const size_t columns = loops.columns();
  work_split<Depth> split{loops, loops.rows(), 0, columns, columns};
  if constexpr (Width > 0) {
    // Shifted loads read past both ends of a pack, so a shifted body keeps one pack's distance
    // from both ends of the row, wherever its alignment puts it.
    const size_t margins = Aligned ? 0 : 2 * Width + body_alignment<Width, Depth>;
    if (can_pack && columns > margins) split.packs = (columns - margins) / Width;
    split.singles = columns - split.packs * Width;
    split.threads = split.packs + split.singles;
    if (split.packs >= 4 * packs_per_line) split.threads += (0 - split.threads) % packs_per_line;
  }
  return split;
}

template <size_t Width, bool Aligned, size_t Depth, class T>
__device__ size_t head_size(const T* row) {
  if constexpr (Aligned) {
    return 0;
  } else {
    const size_t position = reinterpret_cast<std::uintptr_t>(row) / sizeof(T) + Width;
    return Width + (0 - position) % body_alignment<Width, Depth>;
  }
}

template <size_t Width, class F, class Out, class... In>
__device__ void transform_pack(F& f, Out* out, const pack<In, Width>&... in) {
  // An assignment that is no conversion may depend on the old value.
  constexpr bool overwrites = std::is_convertible_v<decltype(f(in.elements[0]...)), Out>;
  pack<Out, Width> result = overwrites ? pack<Out, Width>() : load_pack<Width, true>(out);
#pragma unroll
  for (size_t i = 0; i < Width; ++i) result.elements[i] = f(in.elements[i]...);
  store_pack(out, result);
}

template <size_t Width, bool Aligned, size_t Depth, class F, class Out, class... In>
__global__ void __launch_bounds__(large_block)
    transform_kernel(work_split<Depth> split, F f, Out out, In... in) {
  const size_t thread = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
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

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_HPP
