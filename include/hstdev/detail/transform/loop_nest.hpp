// Turns views of one shape into as few nested loops as their layouts allow.

#ifndef HSTDEV_DETAIL_TRANSFORM_LOOP_NEST_HPP
#define HSTDEV_DETAIL_TRANSFORM_LOOP_NEST_HPP

#include <hstdev/array.hpp>
#include <hstdev/view.hpp>

#include <type_traits>
#include <utility>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   14 __FILE__
#endif

namespace hstdev::detail {

// One number for each loop, the innermost first.
template <size_t Depth>
using per_loop = hstdev_array<size_t, Depth>;

// A row is one run of the innermost loop. A loop that is not needed has the extent 1.
template <size_t Depth>
struct loop_nest {
  per_loop<Depth> extent;

  HSTDEV_HOST_DEVICE constexpr size_t columns() const { return extent[0]; }

  HSTDEV_HOST_DEVICE constexpr size_t rows() const {
    size_t count = 1;
    for (size_t loop = 1; loop < Depth; ++loop) count *= extent[loop];
    return count;
  }

  // The loop indices at which a row starts.
  HSTDEV_HOST_DEVICE constexpr per_loop<Depth> start_of(size_t row) const {
    per_loop<Depth> index{};
    if constexpr (Depth > 1) {
      for (size_t loop = 1; loop + 1 < Depth; ++loop) {
        index[loop] = row % extent[loop];
        row /= extent[loop];
      }
      index[Depth - 1] = row;
    }
    return index;
  }
};

// An operand says where a view's element is, given the loop indices.
template <class T, size_t Depth>
struct strided_operand {
  using element_type = T;
  static constexpr bool is_strided = true;

  T* origin;
  per_loop<Depth> stride;

  HSTDEV_HOST_DEVICE constexpr T* at(const per_loop<Depth>& index) const {
    size_t offset = 0;
    for (size_t loop = 0; loop < Depth; ++loop) offset += index[loop] * stride[loop];
    return origin + offset;
  }
};

// For a layout without strides. The loops are then the view's dimensions, the last one innermost.
template <class T, class Mapping>
struct mapped_operand {
  using element_type = T;
  static constexpr bool is_strided = false;

  T* data;
  Mapping mapping;

  template <size_t Depth>
  HSTDEV_HOST_DEVICE constexpr T* at(const per_loop<Depth>& index) const {
    return at(index, std::make_index_sequence<Depth>{});
  }

  template <size_t Depth, size_t... Dimension>
  HSTDEV_HOST_DEVICE constexpr T* at(const per_loop<Depth>& index,
                                     std::index_sequence<Dimension...> /*all*/) const {
    return data + mapping(index[Depth - 1 - Dimension]...);
  }
};

template <class Layout, class... Views>
inline constexpr bool all_have_layout =
    (std::is_same_v<typename Views::layout_type, Layout> && ...);

// Chooses the loops for `Out` and `In...`, and makes each view's operand to match.
template <class Out, class... In>
class loop_plan {
  // Known from the types alone, which spares the compiler the kernels for rows.
  static constexpr bool is_flat = Out::rank() == 0 ||
                                  all_have_layout<cuda::std::layout_right, Out, In...> ||
                                  all_have_layout<cuda::std::layout_left, Out, In...>;
  static constexpr bool is_strided = (Out::is_always_strided() && ... && In::is_always_strided());
  static constexpr size_t depth = is_flat ? 1 : Out::rank();

 public:
  loop_nest<depth> loops{};

  explicit loop_plan(const Out& out, [[maybe_unused]] const In&... in) {
    if constexpr (is_flat) {
      loops.extent[0] = out.size();
    } else {
      for (size_t loop = 0; loop < depth; ++loop) dimension_[loop] = depth - 1 - loop;
      if constexpr (is_strided) sort_by_stride(out);
      for (size_t loop = 0; loop < depth; ++loop) loops.extent[loop] = out.extent(dimension_[loop]);
      if constexpr (is_strided) merge_loops(out, in...);
    }
  }

  // `T` is the view's element, or that made const.
  template <class T, class View>
  [[nodiscard]] auto operand(const View& view) const {
    if constexpr (is_flat) {
      return strided_operand<T, 1>{view.data_handle(), {1}};
    } else {
      const mapped_operand<T, typename View::mapping_type> mapped{view.data_handle(),
                                                                  view.mapping()};
      if constexpr (is_strided) {
        strided_operand<T, depth> strided{mapped.at(per_loop<depth>{}), {}};
        for (size_t loop = 0; loop < depth; ++loop) {
          if (loops.extent[loop] > 1) strided.stride[loop] = view.stride(dimension_[loop]);
        }
        return strided;
      } else {
        return mapped;
      }
    }
  }

 private:
  per_loop<depth> dimension_{};

  // Writes follow the output's memory order. A dimension of extent 1 has no order, and goes last.
  // An insertion sort, since <algorithm> would cost every user more than these few elements.
  void sort_by_stride(const Out& out) {
    const auto key = [&](size_t loop) -> size_t {
      return out.extent(dimension_[loop]) > 1 ? out.stride(dimension_[loop]) : ~size_t{0};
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
      const size_t extent = std::exchange(loops.extent[outer], 1);
      const size_t run = loops.extent[inner];
      if (((views.stride(dimension_[outer]) == views.stride(dimension_[inner]) * run) && ...)) {
        loops.extent[inner] *= extent;
      } else {
        ++inner;
        loops.extent[inner] = extent;
        dimension_[inner] = dimension_[outer];
      }
    }
  }
};

template <class... Operands>
constexpr bool rows_are_contiguous(const Operands&... operands) {
  return ((operands.stride[0] == 1) && ...);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_LOOP_NEST_HPP
