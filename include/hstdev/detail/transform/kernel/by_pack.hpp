// The kernel for contiguous rows.
//
// A row is a head, a body of packs and a tail. A thread has one or two packs, or a single element
// of head or tail. The rows come in bands, each with the threads for packs first and those for
// singles after them. So a warp runs only one of the two paths, and still finds the ends of its
// rows in the cache.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_PACK_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_PACK_HPP

#include <hstdev/detail/transform/kernel/pack.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

#include <cstdint>
#include <type_traits>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   19 __FILE__
#endif

namespace hstdev::detail {

inline constexpr size_t warp_size = 32;

// A thread has `Count` packs of `Width` elements. `Aligned` rows have no head and need no shifts.
template <size_t Depth, size_t Width, size_t Count, bool Aligned>
class by_pack {
 public:
  explicit constexpr by_pack(const loop_nest<Depth>& loops) : loops_(loops), rows_(loops.rows()) {
    // Shifted loads read past both ends of a pack, so a shifted body keeps one pack's distance
    // from both ends of the row, wherever its alignment puts it.
    const size_t margins = Aligned ? 0 : 2 * Width + body_alignment;
    const size_t columns = loops.columns();
    if (columns > margins) bodies_ = (columns - margins) / (Width * Count);
    if (Count > 1) bodies_ -= bodies_ % warp_size;
    singles_ = columns - bodies_ * Count * Width;
    padded_ = bodies_ < warp_size ? bodies_ : pieces_of(packs_per_line, bodies_) * packs_per_line;
  }

  [[nodiscard]] constexpr size_t threads_with_packs() const { return rows_ * bodies_; }
  HSTDEV_HOST_DEVICE constexpr size_t threads() const { return rows_ * (padded_ + singles_); }

  template <class F, class Out, class... In>
  HSTDEV_DEVICE void run(size_t thread, F& f, const Out& out, const In&... in) const {
    if (thread >= threads()) return;
    const auto [row, item, has_packs] = task_of(thread);
    per_loop<Depth> index = loops_.start_of(row);
    const size_t head = head_size(out.at(index));
    if (!has_packs) {
      index[0] = item < head ? item : item + bodies_ * Count * Width;
      *out.at(index) = f(*in.at(index)...);
    } else if (item < bodies_) {
      // A warp's first packs are neighbours, and its second ones follow them.
      const size_t lane = item % warp_size;
      index[0] = head + ((item - lane) * Count + lane) * Width;
      run_packs(f, out.at(index), packs_of<In>(in.at(index), in.stride(0) == 0)...);
    }
  }

 private:
  // Eight packs of 16 bytes fill a cache line. A flat body starts on one, as do a row's threads.
  static constexpr size_t packs_per_line = 8;
  static constexpr size_t body_alignment = Depth == 1 ? Width * packs_per_line : Width;
  static constexpr size_t band_height = warp_size;
  static constexpr size_t pack_step = warp_size * Width;

  template <class In>
  using packs_of =
      input_packs<std::remove_const_t<typename In::element_type>, Width, Aligned, Count, pack_step>;

  struct task {
    size_t row;
    size_t item;
    bool has_packs;
  };

  loop_nest<Depth> loops_;
  size_t rows_;
  // The threads of one row: those with packs, the same with some idle ones, and the rest.
  size_t bodies_ = 0;
  size_t padded_ = 0;
  size_t singles_ = 0;

  HSTDEV_DEVICE task task_of(size_t thread) const {
    if constexpr (Depth == 1) {
      return thread < padded_ ? task{0, thread, true} : task{0, thread - padded_, false};
    } else {
      const size_t first_row = thread / (band_height * (padded_ + singles_)) * band_height;
      const size_t with_packs = at_most(band_height, rows_ - first_row) * padded_;
      size_t item = thread - first_row * (padded_ + singles_);
      const bool has_packs = item < with_packs;
      if (!has_packs) item -= with_packs;
      const size_t per_row = has_packs ? padded_ : singles_;
      return {first_row + item / per_row, item % per_row, has_packs};
    }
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
