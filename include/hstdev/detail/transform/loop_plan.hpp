// Turns views of one shape into as few nested loops as their layouts allow.

#ifndef HSTDEV_DETAIL_TRANSFORM_LOOP_PLAN_HPP
#define HSTDEV_DETAIL_TRANSFORM_LOOP_PLAN_HPP

#include <hstdev/detail/transform/layout.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

#include <cstddef>
#include <utility>

namespace hstdev::detail {

// Chooses the loops for `Out` and `In...`, and makes each view's operand to match.
template <class Out, class... In>
class loop_plan {
  static constexpr size_t rank = Out::rank();
  static constexpr bool any_row_major = (row_major<Out> || ... || row_major<In>);
  static constexpr bool any_column_major = (column_major<Out> || ... || column_major<In>);
  static constexpr bool is_strided = (has_strides<Out> && ... && has_strides<In>);
  static constexpr bool is_flat = rank == 0 || (row_major<Out> && ... && row_major<In>) ||
                                  (column_major<Out> && ... && column_major<In>);
  static constexpr size_t depth = is_flat ? 1 : rank;

 public:
  // What the types leave possible. The compiler is spared the code for the rest.
  static constexpr bool may_be_contiguous =
      is_flat || (is_strided && (rank == 1 || !(any_row_major && any_column_major)));
  static constexpr bool may_be_transposed = is_strided && depth > 1 && sizeof...(In) > 0;
  static constexpr bool may_have_gaps = is_strided && !is_flat;

  loop_nest<depth> loops{};

  explicit loop_plan(const Out& out, [[maybe_unused]] const In&... in) {
    if constexpr (is_flat) {
      loops.extent[0] = out.size();
    } else {
      for (size_t loop = 0; loop < depth; ++loop) dimension_[loop] = depth - 1 - loop;
      if constexpr (is_strided) sort_by_stride(out);
      for (size_t loop = 0; loop < depth; ++loop) loops.extent[loop] = out.extent(dimension_[loop]);
      if constexpr (is_strided) merge_loops(out, in...);
      if constexpr (may_be_transposed) static_cast<void>((make_second_loop_follow(in) || ...));
    }
  }

  // `T` is the view's element, or that made const.
  template <class T, class View>
  [[nodiscard]] auto operand(const View& view) const {
    if constexpr (is_flat) {
      return flat_operand<T>{detail::origin_of(view)};
    } else if constexpr (is_strided) {
      strided_operand<T, depth> strided{detail::origin_of(view), {}};
      for (size_t loop = 0; loop < depth; ++loop) strided.strides[loop] = stride(view, loop);
      return strided;
    } else {
      return mapped_operand<T, typename View::mapping_type>{view.data_handle(), view.mapping()};
    }
  }

 private:
  per_loop<depth> dimension_{};

  template <class View>
  [[nodiscard]] std::ptrdiff_t stride(const View& view, size_t loop) const {
    return loops.extent[loop] > 1 ? detail::stride_of(view, dimension_[loop]) : 0;
  }

  // Writes follow the output's memory order. A dimension of extent 1 has no order, and goes last.
  // An insertion sort, since <algorithm> would cost every user more than these few elements.
  void sort_by_stride(const Out& out) {
    const auto key = [&](size_t loop) {
      const size_t step = magnitude(detail::stride_of(out, dimension_[loop]));
      return step != 0 ? step : ~size_t{0};
    };
    for (size_t sorted = 1; sorted < depth; ++sorted) {
      for (size_t loop = sorted; loop > 0 && key(loop) < key(loop - 1); --loop) {
        std::swap(dimension_[loop], dimension_[loop - 1]);
      }
    }
  }

  // Two loops are one where, in every view, the outer one goes on where the inner one ends.
  template <class... Views>
  void merge_loops(const Views&... views) {
    size_t inner = 0;
    for (size_t outer = 1; outer < depth; ++outer) {
      const auto run = static_cast<std::ptrdiff_t>(loops.extent[inner]);
      const bool goes_on = ((stride(views, outer) == stride(views, inner) * run) && ...);
      const size_t extent = std::exchange(loops.extent[outer], 1);
      if (goes_on) {
        loops.extent[inner] *= extent;
      } else {
        ++inner;
        loops.extent[inner] = extent;
        dimension_[inner] = dimension_[outer];
      }
    }
  }

  // If `in` is transposed, its neighbours go into the second loop, so that a tile holds them.
  template <class View>
  bool make_second_loop_follow(const View& in) {
    size_t closest = 0;
    for (size_t loop = 1; loop < depth; ++loop) {
      if (runs_across(stride(in, closest), stride(in, loop))) closest = loop;
    }
    if (closest == 0) return false;
    std::swap(loops.extent[1], loops.extent[closest]);
    std::swap(dimension_[1], dimension_[closest]);
    return true;
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_LOOP_PLAN_HPP
