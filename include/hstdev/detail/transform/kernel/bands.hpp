// Which thread has which part of which row.
//
// The rows come in bands, each with the threads for packs first and those for single elements after
// them. So a warp runs only one of the two paths, and still finds the ends of its rows in the
// cache.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BANDS_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BANDS_HPP

#include <hstdev/detail/transform/kernel/divisor.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

namespace hstdev::detail {

inline constexpr unsigned warp_size = 32;

template <class Index>
struct task {
  Index row;
  Index item;  // among the row's threads with packs, or among the others
  bool has_packs;
};

class single_row {
 public:
  single_row() = default;
  constexpr single_row(size_t /*rows*/, size_t with_packs, size_t /*singles*/)
      : with_packs_(with_packs) {}

  HSTDEV_DEVICE task<size_t> task_of(size_t thread) const {
    if (thread < with_packs_) return {0, thread, true};
    return {0, thread - with_packs_, false};
  }

 private:
  size_t with_packs_ = 0;
};

// For fewer threads than divisor::limit.
class bands_of_rows {
 public:
  bands_of_rows() = default;
  constexpr bands_of_rows(size_t rows, size_t with_packs, size_t singles)
      : rows_(static_cast<unsigned>(rows)),
        band_(at_most(height, rows) * (with_packs + singles)),
        with_packs_(with_packs),
        singles_(singles) {}

  HSTDEV_DEVICE task<unsigned> task_of(size_t thread) const {
    const unsigned band = band_.quotient(static_cast<unsigned>(thread));
    const unsigned place = static_cast<unsigned>(thread) - band * band_.value();
    const unsigned top = band * height;
    const unsigned first_single =
        (rows_ - top < height ? rows_ - top : height) * with_packs_.value();
    const auto split = [top](unsigned number, divisor per_row, bool has_packs) {
      const unsigned row = per_row.quotient(number);
      return task<unsigned>{top + row, number - row * per_row.value(), has_packs};
    };
    if (place < first_single) return split(place, with_packs_, true);
    return split(place - first_single, singles_, false);
  }

 private:
  static constexpr unsigned height = warp_size;

  unsigned rows_ = 0;
  // The threads of a band, and the two kinds of a row.
  divisor band_;
  divisor with_packs_;
  divisor singles_;
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_BANDS_HPP
