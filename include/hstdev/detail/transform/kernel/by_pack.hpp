// The kernel for contiguous rows.
//
// A row is a head, a body of packs and a tail. A thread has one or two packs, or a single element
// of head or tail.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_PACK_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_PACK_HPP

#include <hstdev/detail/transform/kernel/bands.hpp>
#include <hstdev/detail/transform/kernel/pack.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

#include <cstdint>
#include <type_traits>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   18 __FILE__
#endif

namespace hstdev::detail {

// A thread has `Count` packs of `Width` elements. `Aligned` rows have no head and need no shifts.
template <size_t Depth, size_t Width, size_t Count, bool Aligned>
class by_pack {
 public:
  explicit constexpr by_pack(const loop_nest<Depth>& loops) : loops_(loops) {
    // Shifted loads read past both ends of a pack, so a shifted body keeps one pack's distance
    // from both ends of the row, wherever its alignment puts it.
    const size_t margins = Aligned ? 0 : 2 * Width + body_alignment;
    const size_t columns = loops.columns();
    if (columns > margins) bodies_ = (columns - margins) / (Width * Count);
    if (Count > 1) bodies_ -= bodies_ % warp_size;
    const size_t singles = columns - bodies_ * Count * Width;
    const size_t padded =
        bodies_ < warp_size ? bodies_ : pieces_of(packs_per_line, bodies_) * packs_per_line;
    threads_ = loops.rows() * (padded + singles);
    bands_ = bands(loops.rows(), padded, singles);
  }

  [[nodiscard]] constexpr size_t threads() const { return threads_; }

  [[nodiscard]] constexpr bool suits(size_t enough_threads) const {
    return loops_.rows() * bodies_ >= enough_threads && (Depth == 1 || threads_ < divisor::limit);
  }

  template <class F, class Out, class... In>
  HSTDEV_DEVICE void run(size_t thread, F& f, const Out& out, const In&... in) const {
    if (thread >= threads_) return;
    const auto [row, item, has_packs] = bands_.task_of(thread);
    const per_loop<Depth> start = loops_.start_of(row);
    const size_t head = head_size(out.at(start));
    if (!has_packs) {
      const size_t column = item < head ? item : item + bodies_ * Count * Width;
      out.at(start)[column] = f(*element_of(in, start, column)...);
    } else if (item < bodies_) {
      // A warp's first packs are neighbours, and its second ones follow them.
      const size_t lane = item % warp_size;
      const size_t column = head + ((item - lane) * Count + lane) * Width;
      run_packs(f, out.at(start) + column,
                packs_of<In>(element_of(in, start, column), in.stride(0) == 0)...);
    }
  }

 private:
  // Eight packs of 16 bytes fill a cache line. A flat body starts on one, as do a row's threads.
  static constexpr size_t packs_per_line = 8;
  static constexpr size_t body_alignment = Depth == 1 ? Width * packs_per_line : Width;
  static constexpr size_t pack_step = warp_size * Width;

  using bands = std::conditional_t<Depth == 1, single_row, bands_of_rows>;

  template <class In>
  using packs_of =
      input_packs<std::remove_const_t<typename In::element_type>, Width, Aligned, Count, pack_step>;

  loop_nest<Depth> loops_;
  size_t bodies_ = 0;  // the threads of a row that have packs
  size_t threads_ = 0;
  bands bands_;

  // The stride is 0 or 1, which saves a multiplication.
  template <class In>
  HSTDEV_DEVICE static auto* element_of(const In& in, const per_loop<Depth>& start, size_t column) {
    return in.at(start) + (in.stride(0) == 0 ? 0 : column);
  }

  template <class T>
  HSTDEV_DEVICE static size_t head_size(const T* row) {
    const size_t position = reinterpret_cast<std::uintptr_t>(row) / sizeof(T) + Width;
    return Aligned ? 0 : Width + (0 - position) % body_alignment;
  }

  template <class F, class Out, class... Packs>
  HSTDEV_DEVICE static void run_packs(F& f, Out* out, const Packs&... in) {
    HSTDEV_DETAIL_UNROLL
    for (size_t i = 0; i < Count; ++i) {
      detail::transform_pack<Width>(f, out + i * pack_step, in[i]...);
    }
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_PACK_HPP
