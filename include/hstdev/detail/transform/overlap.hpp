// Whether the result of a transform would depend on the order in which it visits the indices.

#ifndef HSTDEV_DETAIL_TRANSFORM_OVERLAP_HPP
#define HSTDEV_DETAIL_TRANSFORM_OVERLAP_HPP

#include <hstdev/detail/transform/collision_search.hpp>
#include <hstdev/detail/transform/layout.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

namespace hstdev::detail {

template <class View>
inline constexpr std::ptrdiff_t element_size = sizeof(typename View::element_type);

template <class View>
std::ptrdiff_t span_of(const View& view) {
  return static_cast<std::ptrdiff_t>(view.mapping().required_span_size());
}

// The distances in bytes from `out` at which an element of its type touches `count` at `in`.
template <class Out, class In>
interval touching(const Out* out, const In* in, std::ptrdiff_t count = 1) {
  const auto distance = static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(in) -
                                                    reinterpret_cast<std::uintptr_t>(out));
  return {distance - std::ptrdiff_t{sizeof(Out)} + 1,
          distance + count * std::ptrdiff_t{sizeof(In)} - 1};
}

// The offsets in the span of `out` that `count` elements at `in` touch.
template <class Out, class In>
interval offsets_touched(const Out& out, const In* in, std::ptrdiff_t count = 1) {
  const interval bytes = detail::touching(out.data_handle(), in, count);
  return bytes.divided_by(element_size<Out>).within({0, detail::span_of(out) - 1});
}

template <class Out, class In>
bool strides_collide(const Out& out, const In& in) {
  collision_search<Out::rank()> search;
  for (size_t r = 0; r != Out::rank(); ++r) {
    search.add_dimension(r, out.extent(r), detail::stride_of(out, r) * element_size<Out>,
                         detail::stride_of(in, r) * element_size<In>);
  }
  return search.finds_sum_in(detail::touching(detail::origin_of(out), detail::origin_of(in)));
}

template <class View, class Predicate>
bool any_index(const View& view, Predicate holds) {
  constexpr size_t rank = View::rank();
  reversed_index<rank> index{};
  for (size_t left = view.size(); left > 0; --left) {
    if (holds(index)) return true;
    for (size_t r = 0; r != rank && ++index[r] == view.extent(rank - 1 - r); ++r) index[r] = 0;
  }
  return false;
}

// Without strides, nothing is left but to look at every index.
template <class Out, class In>
bool elements_collide(const Out& out, const In& in) {
  // Not a <vector>, which every user would pay for, and which macros named min and max break.
  std::string written(out.mapping().required_span_size(), 0);
  const auto is_written_again = [&](const auto& index) {
    return written[detail::offset_at(out.mapping(), index)]++ != 0;
  };
  const auto reads_another = [&](const auto& index) {
    const size_t own = detail::offset_at(out.mapping(), index);
    const auto [first, last] =
        detail::offsets_touched(out, in.data_handle() + detail::offset_at(in.mapping(), index));
    for (std::ptrdiff_t touched = first; touched <= last; ++touched) {
      const auto offset = static_cast<size_t>(touched);
      if (offset != own && written[offset] != 0) return true;
    }
    return false;
  };
  return detail::any_index(out, is_written_again) || detail::any_index(in, reads_another);
}

// Whether `out` has one element at two indices. layout_stride claims to be unique whatever its
// strides are, so it is not asked.
template <class Out>
bool repeats_an_element([[maybe_unused]] const Out& out) {
  if constexpr (row_major<Out> || column_major<Out> || Out::rank() == 0) {
    return false;
  } else if constexpr (has_strides<Out>) {
    return detail::strides_collide(out, out);
  } else {
    return !out.is_unique() && detail::elements_collide(out, out);
  }
}

// Whether `in` has, at some index, a byte that `out` has at another. `out` repeats no element.
template <class Out, class In>
bool overlaps_out_of_step(const Out& out, const In& in) {
  if (detail::offsets_touched(out, in.data_handle(), detail::span_of(in)).empty()) return false;
  if constexpr (Out::rank() == 0) {
    return false;
  } else if constexpr (has_strides<Out> && has_strides<In>) {
    return detail::strides_collide(out, in);
  } else if constexpr (std::is_same_v<typename Out::value_type, typename In::value_type> &&
                       std::is_same_v<typename Out::mapping_type, typename In::mapping_type>) {
    const bool same = out.data_handle() == in.data_handle() && out.mapping() == in.mapping();
    return !same && detail::elements_collide(out, in);
  } else {
    return detail::elements_collide(out, in);
  }
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_OVERLAP_HPP
