// The plainest kernel, which takes any views: a thread has one element.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_ELEMENT_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_ELEMENT_HPP

#include <hstdev/detail/transform/kernel/divisor.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   11 __FILE__
#endif

namespace hstdev::detail {

template <size_t Depth>
class by_element {
 public:
  explicit constexpr by_element(const loop_nest<Depth>& loops)
      : loops_(loops), threads_(loops.rows() * loops.columns()), columns_(loops.columns()) {}

  [[nodiscard]] constexpr size_t threads() const { return threads_; }

  template <class F, class Out, class... In>
  HSTDEV_DEVICE void run(size_t thread, F& f, const Out& out, const In&... in) const {
    if (thread >= threads_) return;
    const size_t row = Depth == 1 ? 0 : row_of(thread);
    per_loop<Depth> index = loops_.start_of(row);
    index[0] = thread - row * loops_.columns();
    *out.at(index) = f(*in.at(index)...);
  }

 private:
  loop_nest<Depth> loops_;
  size_t threads_;
  divisor columns_;

  HSTDEV_DEVICE size_t row_of(size_t thread) const {
    if (threads_ < divisor::limit) return columns_.quotient(static_cast<unsigned>(thread));
    return thread / loops_.columns();
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_ELEMENT_HPP
