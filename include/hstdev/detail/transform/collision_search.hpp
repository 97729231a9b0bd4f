// Decides whether two strided views of one shape share a byte at different indices.
//
// They do if `sum(i[d] * s[d]) - sum(j[d] * t[d])` falls into the short range of distances at which
// two elements touch, for some indices i != j. The search picks the terms with the longest steps
// first, and only values from which the others can still reach that range. For slices of one array
// that leaves one or two values a term, whatever their size.

#ifndef HSTDEV_DETAIL_TRANSFORM_COLLISION_SEARCH_HPP
#define HSTDEV_DETAIL_TRANSFORM_COLLISION_SEARCH_HPP

#include <hstdev/array.hpp>

#include <cstddef>
#include <utility>

namespace hstdev::detail {

// Both ends belong to it.
struct interval {
  std::ptrdiff_t low = 0;
  std::ptrdiff_t high = 0;

  [[nodiscard]] constexpr bool empty() const { return low > high; }

  // What remains to be reached once some number of `taken` has been added.
  [[nodiscard]] constexpr interval less(interval taken) const {
    return {low - taken.high, high - taken.low};
  }

  // The numbers whose product with a positive `step` lies in the interval.
  [[nodiscard]] constexpr interval divided_by(std::ptrdiff_t step) const {
    return {low / step + (low % step > 0 ? 1 : 0), high / step - (high % step < 0 ? 1 : 0)};
  }

  [[nodiscard]] constexpr interval within(interval other) const {
    return {low > other.low ? low : other.low, high < other.high ? high : other.high};
  }
};

template <size_t Rank>
class collision_search {
 public:
  // The strides are in bytes.
  void add_dimension(size_t dimension, size_t extent, std::ptrdiff_t s, std::ptrdiff_t t) {
    const auto last = static_cast<std::ptrdiff_t>(extent) - 1;
    if (s == t) {
      add_term(dimension, s, {-last, last});
    } else {
      add_term(dimension, s, {0, last});
      add_term(dimension, t, {-last, 0});
    }
  }

  [[nodiscard]] bool finds_sum_in(interval target) {
    for (size_t k = count_; k-- > 0;) {
      const term& own = terms_[k];
      sums_[k] = {sums_[k + 1].low + own.step * own.values.low,
                  sums_[k + 1].high + own.step * own.values.high};
    }
    return !falls_between_steps(target) && search(0, target);
  }

 private:
  // It adds `step * value` to the sum, and `sign * value` to i - j in its dimension.
  struct term {
    std::ptrdiff_t step;
    interval values;
    std::ptrdiff_t sign;
    size_t dimension;
  };

  hstdev_array<term, 2 * Rank> terms_{};
  size_t count_ = 0;
  hstdev_array<interval, 2 * Rank + 1> sums_{};  // of the terms from each one on
  hstdev_array<std::ptrdiff_t, Rank> difference_{};

  void add_term(size_t dimension, std::ptrdiff_t step, interval values) {
    size_t k = count_++;
    terms_[k] = step < 0 ? term{-step, {-values.high, -values.low}, -1, dimension}
                         : term{step, values, 1, dimension};
    for (; k > 0 && terms_[k - 1].step < terms_[k].step; --k) std::swap(terms_[k - 1], terms_[k]);
  }

  // The first terms add up to a multiple of their common divisor, which the rest may not bridge.
  // This settles views in different columns of one matrix, without a look at every row.
  [[nodiscard]] bool falls_between_steps(interval target) const {
    std::ptrdiff_t divisor = 0;
    for (size_t k = 0; k < count_ && terms_[k].step != 0; ++k) {
      for (std::ptrdiff_t rest = terms_[k].step; rest != 0;) {
        divisor = std::exchange(rest, divisor % rest);
      }
      if (target.less(sums_[k + 1]).divided_by(divisor).empty()) return true;
    }
    return false;
  }

  bool search(size_t k, interval target) {
    // The second test is for GCC, which unrolls the recursion and warns about the array's end.
    if (k == count_ || k == terms_.size()) {
      return target.low <= 0 && 0 <= target.high && difference_ != decltype(difference_){};
    }
    const auto [step, values, sign, dimension] = terms_[k];
    // Of any two values without a step, one makes the indices differ.
    const interval useful = values.within(step == 0 ? interval{values.low, values.low + 1}
                                                    : target.less(sums_[k + 1]).divided_by(step));
    for (std::ptrdiff_t value = useful.low; value <= useful.high; ++value) {
      difference_[dimension] += sign * value;
      if (search(k + 1, target.less({step * value, step * value}))) return true;
      difference_[dimension] -= sign * value;
    }
    return false;
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_COLLISION_SEARCH_HPP
