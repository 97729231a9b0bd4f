// Comparing an array's elements, on the sides where they run.

#ifndef HSTDEV_DETAIL_ARRAY_COMPARISON_HPP
#define HSTDEV_DETAIL_ARRAY_COMPARISON_HPP

#include <hstdev/dispatch.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   12 __FILE__
#endif

namespace hstdev {
template <class T, size_t N>
struct hstdev_array;
}

namespace hstdev::detail::elements {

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
  constexpr order order_by_less(const T& a, const T& b) {
    if (a < b) return order::less;
    if (b < a) return order::greater;
    if constexpr (requires { a <= b; }) {
      if (!(a <= b)) return order::unordered;
    }
    return order::equivalent;
  })

HSTDEV_DISPATCH((HDC Sides, class T), (Sides),
  constexpr order order_by_three_way(const T& a, const T& b) {
    const auto result = a <=> b;
    if (result < 0) return order::less;
    if (result > 0) return order::greater;
    return result == 0 ? order::equivalent : order::unordered;
  })

// Spelled out, since the operators could be rewritten from one another, or be a conversion's.
template <class T>
concept has_own_less =
    requires(const T& x) { x.operator<(x); } || requires(const T& x) { operator<(x, x); };

template <class T>
concept has_own_three_way =
    requires(const T& x) { x.operator<=>(x); } || requires(const T& x) { operator<=>(x, x); };

template <class T>
concept needs_host_to_order =
    !HSTDEV_DETAIL_CONSTEXPR_RUNS_ANYWHERE && requires(const T& x) { (x <=> x).equivalent; };

template <class T, size_t N>
HSTDEV_HOST_DEVICE constexpr order order_of(const hstdev_array<T, N>& a,
                                            const hstdev_array<T, N>& b);

HSTDEV_UNCHECKED
template <class T>
HSTDEV_HOST_DEVICE constexpr order order_of(const T& a, const T& b) {
  guard<T>();
  if constexpr (!has_own_three_way<T> || (has_own_less<T> && runs_on_device<T>)) {
    return elements::order_by_less(a, b);
  } else if constexpr (needs_host_to_order<T>) {
    if (!HSTDEV_DETAIL_IS_CONSTANT_EVALUATED()) read_std_ordering<T>();
    return elements::order_by_three_way<HDC::Hst>(a, b);
  } else {
    return elements::order_by_three_way<hdc<T>>(a, b);
  }
}

template <class T, size_t N>
HSTDEV_HOST_DEVICE constexpr order order_of(const hstdev_array<T, N>& a,
                                            const hstdev_array<T, N>& b) {
  for (size_t i = 0; i != N; ++i) {
    const order result = elements::order_of(a.data()[i], b.data()[i]);
    if (result != order::equivalent) return result;
  }
  return order::equivalent;
}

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

#endif  // HSTDEV_DETAIL_ARRAY_COMPARISON_HPP
