// Division by a number that the host knows. A GPU has no instruction for it, and the twenty that
// stand in for one would delay each thread's first load.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_DIVISOR_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_DIVISOR_HPP

#include <hstdev/tags.hpp>

#include <cstdint>

namespace hstdev::detail {

// Multiplies by the reciprocal, rounded up. That is exact while both numbers are below `limit`.
class divisor {
 public:
  static constexpr size_t limit = size_t{1} << 31;

  explicit constexpr divisor(size_t value = 0) : value_(static_cast<unsigned>(value)) {
    if (value == 0 || value >= limit) return;
    while ((std::uint64_t{1} << (shift_ - 31)) < value) ++shift_;
    factor_ = static_cast<unsigned>(((std::uint64_t{1} << shift_) + value - 1) / value);
  }

  HSTDEV_HOST_DEVICE constexpr unsigned value() const { return value_; }

  HSTDEV_HOST_DEVICE constexpr unsigned quotient(unsigned dividend) const {
    return static_cast<unsigned>(std::uint64_t{dividend} * factor_ >> shift_);
  }

 private:
  unsigned value_;
  unsigned factor_ = 0;
  unsigned shift_ = 31;
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_DIVISOR_HPP
