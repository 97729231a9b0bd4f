// What transform can know of a view's layout.

#ifndef HSTDEV_DETAIL_TRANSFORM_LAYOUT_HPP
#define HSTDEV_DETAIL_TRANSFORM_LAYOUT_HPP

#include <hstdev/array.hpp>
#include <hstdev/view.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   15 __FILE__
#endif

namespace hstdev::detail {

template <class View>
concept row_major = std::is_same_v<typename View::layout_type, cuda::std::layout_right>;

template <class View>
concept column_major = std::is_same_v<typename View::layout_type, cuda::std::layout_left>;

// cuda::layout_stride_relaxed does not count itself as strided, since it adds an offset.
template <class View>
concept has_strides = View::is_always_strided() || requires(typename View::mapping_type mapping) {
  mapping.offset();
  mapping.strides();
  mapping.stride(0);
};

// In elements. It may be 0 or negative, and is 0 where there is no step to take.
template <has_strides View>
std::ptrdiff_t stride_of(const View& view, [[maybe_unused]] size_t dimension) {
  if constexpr (View::rank() > 0) {
    if (view.extent(dimension) > 1) return static_cast<std::ptrdiff_t>(view.stride(dimension));
  }
  return 0;
}

HSTDEV_HOST_DEVICE constexpr size_t magnitude(std::ptrdiff_t stride) {
  return static_cast<size_t>(stride < 0 ? -stride : stride);
}

// An index in every dimension, the last dimension first.
template <size_t Rank>
using reversed_index = hstdev_array<size_t, Rank>;

template <class Mapping, size_t Rank, size_t... Dimension>
HSTDEV_HOST_DEVICE constexpr size_t offset_at(const Mapping& mapping,
                                              [[maybe_unused]] const reversed_index<Rank>& index,
                                              std::index_sequence<Dimension...> /*all*/) {
  return static_cast<size_t>(mapping(index[Rank - 1 - Dimension]...));
}

template <class Mapping, size_t Rank>
HSTDEV_HOST_DEVICE constexpr size_t offset_at(const Mapping& mapping,
                                              const reversed_index<Rank>& index) {
  return detail::offset_at(mapping, index, std::make_index_sequence<Rank>{});
}

// The element whose indices are all 0. The view must not be empty.
template <class View>
auto* origin_of(const View& view) {
  return view.data_handle() + detail::offset_at(view.mapping(), reversed_index<View::rank()>{});
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_LAYOUT_HPP
