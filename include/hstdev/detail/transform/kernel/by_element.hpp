// The plainest kernel, which takes any views: a thread has one element, or one very short row.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_ELEMENT_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_ELEMENT_HPP

#include <hstdev/detail/transform/loop_nest.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   10 __FILE__
#endif

namespace hstdev::detail {

template <size_t Depth>
class by_element {
 public:
  constexpr by_element(const loop_nest<Depth>& loops, size_t enough_threads)
      : loops_(loops),
        whole_rows_(Depth > 1 && loops.columns() <= short_row && loops.rows() >= enough_threads),
        threads_(loops.rows() * (whole_rows_ ? 1 : loops.columns())) {}

  [[nodiscard]] constexpr size_t threads() const { return threads_; }

  template <class F, class Out, class... In>
  HSTDEV_DEVICE void run(size_t thread, F& f, const Out& out, const In&... in) const {
    if (thread >= threads_) return;
    const size_t row = Depth == 1 ? 0 : whole_rows_ ? thread : thread / loops_.columns();
    per_loop<Depth> index = loops_.start_of(row);
    index[0] = whole_rows_ && Depth > 1 ? 0 : thread - row * loops_.columns();
    HSTDEV_DETAIL_NO_UNROLL
    do {
      *out.at(index) = f(*in.at(index)...);
    } while (Depth > 1 && whole_rows_ && ++index[0] < loops_.columns());
  }

 private:
  static constexpr size_t short_row = 4;

  loop_nest<Depth> loops_;
  bool whole_rows_;
  size_t threads_;
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_ELEMENT_HPP
