// Nested loops, and where each view's element is for their indices.

#ifndef HSTDEV_DETAIL_TRANSFORM_LOOP_NEST_HPP
#define HSTDEV_DETAIL_TRANSFORM_LOOP_NEST_HPP

#include <hstdev/array.hpp>
#include <hstdev/detail/transform/layout.hpp>

#include <cstddef>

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

// An operand stands for a view. This one is for views that are known to be one row.
template <class T>
struct flat_operand {
  using element_type = T;

  T* origin;

  HSTDEV_HOST_DEVICE constexpr std::ptrdiff_t stride(size_t /*loop*/) const { return 1; }
  HSTDEV_HOST_DEVICE constexpr T* at(const per_loop<1>& index) const { return origin + index[0]; }
};

template <class T, size_t Depth>
struct strided_operand {
  using element_type = T;

  T* origin;
  hstdev_array<std::ptrdiff_t, Depth> strides;

  HSTDEV_HOST_DEVICE constexpr std::ptrdiff_t stride(size_t loop) const { return strides[loop]; }

  HSTDEV_HOST_DEVICE constexpr T* at(const per_loop<Depth>& index) const {
    std::ptrdiff_t offset = 0;
    for (size_t loop = 0; loop < Depth; ++loop) {
      offset += static_cast<std::ptrdiff_t>(index[loop]) * strides[loop];
    }
    return origin + offset;
  }
};

// For a layout without strides. The loops are then the view's dimensions, the last one innermost.
template <class T, class Mapping>
struct mapped_operand {
  using element_type = T;

  T* origin;
  Mapping mapping;

  template <size_t Depth>
  HSTDEV_HOST_DEVICE constexpr T* at(const per_loop<Depth>& index) const {
    return origin + detail::offset_at(mapping, index);
  }
};

// Whether a view with these strides has its neighbours across the rows, as a transposed one does.
HSTDEV_HOST_DEVICE constexpr bool runs_across(std::ptrdiff_t along_row, std::ptrdiff_t across) {
  return across != 0 && magnitude(across) < magnitude(along_row);
}

template <class Operand>
HSTDEV_HOST_DEVICE constexpr bool is_transposed(const Operand& operand) {
  return runs_across(operand.stride(0), operand.stride(1));
}

HSTDEV_HOST_DEVICE constexpr size_t at_most(size_t limit, size_t count) {
  return count < limit ? count : limit;
}

HSTDEV_HOST_DEVICE constexpr size_t pieces_of(size_t size, size_t count) {
  return (count + size - 1) / size;
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_LOOP_NEST_HPP
