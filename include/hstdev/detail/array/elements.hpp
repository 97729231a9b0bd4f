// Copying and moving an array's elements. <algorithm> is host code; this runs where they do.

#ifndef HSTDEV_DETAIL_ARRAY_ELEMENTS_HPP
#define HSTDEV_DETAIL_ARRAY_ELEMENTS_HPP

#include <hstdev/dispatch.hpp>
#include <hstdev/hdc.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   11 __FILE__
#endif

namespace hstdev::detail::elements {

// Ties with the generic std::swap, which is host code, so that only a type's own swap is found.
template <class T>
HSTDEV_HOST_DEVICE void swap(T&, T&) = delete;

// That of an mdspan does what moving it does.
template <class T>
concept has_own_swap = requires(T& a) {
  swap(a, a);
} && !(requires { typename T::data_handle_type; } && stl::is_trivially_copyable_v<T>);

template <class T>
concept swaps_as_bytes = !has_own_swap<T> && stl::is_trivially_move_constructible_v<T> &&
                         stl::is_trivially_move_assignable_v<T>;

// The type whose sides an operation has: T, or void if it runs none of T's code.

template <class T>
using assigned = stl::conditional_t<stl::is_trivially_copy_assignable_v<T>, void, T>;

template <class T, class From>
using constructed = stl::conditional_t<stl::is_trivially_constructible_v<T, From>, void, T>;

template <class T>
using swapped = stl::conditional_t<swaps_as_bytes<stl::remove_all_extents_t<T>>, void, T>;

HSTDEV_DISPATCH((class T), (hdc<assigned<T>>),
  constexpr void fill(T* first, T* last, const T& value) {
    for (; first != last; ++first) *first = value;
  })

HSTDEV_DISPATCH((class Array, class From, size_t... Index),
                (hdc<constructed<typename Array::value_type, From>>),
  constexpr Array make(stl::remove_reference_t<From>* items, stl::index_sequence<Index...> /*all*/)
    { return {{static_cast<From>(items[Index])...}}; })

HSTDEV_DISPATCH((class T), (hdc<swapped<T>>),
  constexpr void swap_ranges(T* first, T* last, T* other) {
    for (; first != last; ++first, ++other) {
      if constexpr (stl::is_array_v<T>) {
        elements::swap_ranges(*first, *first + stl::extent_v<T>, *other);
      } else if constexpr (has_own_swap<T>) {
        swap(*first, *other);
      } else {
        T kept = static_cast<T&&>(*first);
        *first = static_cast<T&&>(*other);
        *other = static_cast<T&&>(kept);
      }
    }
  })

}  // namespace hstdev::detail::elements

#endif  // HSTDEV_DETAIL_ARRAY_ELEMENTS_HPP
