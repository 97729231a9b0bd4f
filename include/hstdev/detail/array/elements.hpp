// The loops of hstdev_array. Those of <algorithm> are host code; these run where the element does.

#ifndef HSTDEV_DETAIL_ARRAY_ELEMENTS_HPP
#define HSTDEV_DETAIL_ARRAY_ELEMENTS_HPP

#include <hstdev/dispatch.hpp>
#include <hstdev/hdc.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   11 __FILE__
#endif

namespace hstdev::detail::elements {

HSTDEV_DISPATCH((class T), (hdc<T>),
  constexpr void fill(T* first, T* last, const T& value) {
    for (; first != last; ++first) *first = value;
  })

// Ties with the generic std::swap, which is host code, so that only a type's own swap is found.
template <class T>
HSTDEV_HOST_DEVICE void swap(T&, T&) = delete;

HSTDEV_DISPATCH((class T), (hdc<T>),
  constexpr void swap_ranges(T* first, T* last, T* other) {
    for (; first != last; ++first, ++other) {
      if constexpr (stl::is_array_v<T>) {
        elements::swap_ranges(*first, *first + stl::extent_v<T>, *other);
      } else if constexpr (requires { swap(*first, *other); }) {
        swap(*first, *other);
      } else {
        T kept = static_cast<T&&>(*first);
        *first = static_cast<T&&>(*other);
        *other = static_cast<T&&>(kept);
      }
    }
  })

HSTDEV_DISPATCH((class T), (hdc<T>),
  constexpr bool equal(const T* first, const T* last, const T* other) {
    for (; first != last; ++first, ++other) {
      if (!(*first == *other)) return false;
    }
    return true;
  })

// The result of <=>, whose own types have only host functions.
enum class order : unsigned char { less, equivalent, greater, unordered };

HSTDEV_DISPATCH((class T), (hdc<T>),
  constexpr order compare(const T* first, const T* last, const T* other) {
    for (; first != last; ++first, ++other) {
      if (*first < *other) return order::less;
      if (*other < *first) return order::greater;
      if constexpr (requires { *first <= *other; }) {
        if (!(*first <= *other)) return order::unordered;
      }
    }
    return order::equivalent;
  })

#if HSTDEV_DETAIL_HAS_STANDARD_LIBRARY
// What <=> gives for T or, as for std::array, a weak ordering if T has only <.
template <class T>
struct ordering_of : std::type_identity<std::weak_ordering> {};

template <std::three_way_comparable T>
struct ordering_of<T> : std::compare_three_way_result<T> {};

// The constants are copied, since device code cannot refer to a host object of class type.
template <class Ordering>
HSTDEV_HOST_DEVICE constexpr Ordering to_ordering(order result) {
  if constexpr (std::is_same_v<Ordering, std::partial_ordering>) {
    constexpr Ordering unordered = Ordering::unordered;
    if (result == order::unordered) return unordered;
  }
  constexpr Ordering less = Ordering::less;
  constexpr Ordering equivalent = Ordering::equivalent;
  constexpr Ordering greater = Ordering::greater;
  if (result == order::less) return less;
  return result == order::greater ? greater : equivalent;
}
#endif

}  // namespace hstdev::detail::elements

#endif  // HSTDEV_DETAIL_ARRAY_ELEMENTS_HPP
