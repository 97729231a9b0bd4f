// How transform shares its work out among GPU threads.
//
// A row is a head, a body of packs and a tail. Each pack and each element of head and tail gets a
// thread of its own, so no thread loops. A row that cannot be packed is all tail.

#ifndef HSTDEV_DETAIL_TRANSFORM_WORK_SPLIT_HPP
#define HSTDEV_DETAIL_TRANSFORM_WORK_SPLIT_HPP

#include <hstdev/detail/transform/loop_nest.hpp>
#include <hstdev/detail/transform/pack.hpp>

#include <climits>
#include <cstdint>

namespace hstdev::detail {

// Measured: see "The kernel" in docs/internals.md.
inline constexpr unsigned large_block = 768;
inline constexpr unsigned small_block = 256;

// Eight packs of 16 bytes fill a cache line. A flat body starts on one, and so do a row's threads.
inline constexpr size_t packs_per_line = 8;

// A pack has `Width` elements, and 0 means no packs. `Aligned` rows have no head and need no
// shifts.
template <size_t Width, bool Aligned, size_t Depth>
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
constexpr work_split<Width, Aligned, Depth> split_rows(const loop_nest<Depth>& loops,
                                                       bool can_pack) {
  const size_t columns = loops.columns();
  work_split<Width, Aligned, Depth> split{loops, loops.rows(), 0, columns, columns};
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

// Whether every row of `operand` starts at a multiple of `count` elements.
template <class T, size_t Depth>
bool rows_are_aligned(size_t count, const strided_operand<T, Depth>& operand) {
  size_t bits = reinterpret_cast<std::uintptr_t>(operand.origin);
  for (size_t loop = 1; loop < Depth; ++loop) bits |= operand.stride[loop] * sizeof(T);
  return bits % (count * sizeof(T)) == 0;
}

// Calls `use` with the split that suits the operands. Its type picks the kernel.
template <class Use, size_t Depth, class Out, class... In>
void with_work_split(Use use, const loop_nest<Depth>& loops, const Out& out, const In&... in) {
  constexpr size_t width = pack_width<typename Out::element_type, typename In::element_type...>();
  if constexpr (width > 0 && Out::is_strided) {
    // No head aligns an output that is not at a multiple of its own size.
    const bool can_pack = rows_are_contiguous(out, in...) && rows_are_aligned(1, out);
    if ((rows_are_aligned(width, out) && ... && rows_are_aligned(width, in))) {
      use(split_rows<width, true>(loops, can_pack));
    } else {
      use(split_rows<width, false>(loops, can_pack));
    }
  } else {
    use(split_rows<0, false>(loops, false));
  }
}

struct launch_shape {
  unsigned grid;
  unsigned block;
};

template <size_t Width, bool Aligned, size_t Depth>
constexpr launch_shape shape_of(const work_split<Width, Aligned, Depth>& split) {
  const size_t threads = split.rows * split.threads;
  // Large blocks win only where all threads do the same, and fill the card many times over.
  const bool large = Aligned && Depth == 1 && threads >= (size_t{1} << 22);
  const unsigned block = large ? large_block : small_block;
  const size_t blocks = (threads + block - 1) / block;
  // Too many blocks must fail the launch, not wrap around.
  return {blocks < UINT_MAX ? static_cast<unsigned>(blocks) : UINT_MAX, block};
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_WORK_SPLIT_HPP
