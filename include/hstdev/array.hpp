/// @file
/// An array of fixed size for both sides.

#ifndef HSTDEV_ARRAY_HPP
#define HSTDEV_ARRAY_HPP

#include <hstdev/detail/array/comparison.hpp>
#include <hstdev/detail/array/elements.hpp>
#include <hstdev/detail/array/reverse_iterator.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

namespace hstdev {
namespace detail {

template <class T, size_t N>
struct array_storage {
  using type = T[N];
};

template <class T>
struct array_storage<T, 0> {
  struct type {};
};

template <class T>
concept has_less = requires(const T& x) { x < x; };

// The condition of to_array. Its pack `None` stays empty, and makes it yield to a function without
// one. It is no `requires` clause, as nvcc 12.2 would let that outweigh the pack.
template <class T, class From, class... None>
using if_array_of = stl::enable_if_t<
    sizeof...(None) == 0 && !stl::is_array_v<T> && stl::is_constructible_v<T, From>, int>;

}  // namespace detail

/// @addtogroup array
/// @{

/// An aggregate with the layout and interface of `std::array`, usable wherever its element is.
/// [The array](docs/array.md) lists where it differs.
/// ```cpp
/// hstdev::hstdev_array point{3.0F, 4.0F};
/// const auto [x, y] = point;
/// ```
template <class T, size_t N>
struct hstdev_array {
  /// An array runs where its element does.
  static constexpr HDC hdc = hstdev::hdc<T>;

  /// @cond
  using value_type = T;
  using size_type = size_t;
  using difference_type = detail::stl::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = T*;
  using const_iterator = const T*;
  using reverse_iterator = detail::arrays::reverse_iterator<T>;
  using const_reverse_iterator = detail::arrays::reverse_iterator<const T>;

  // Public only because an aggregate's members must be.
  typename detail::array_storage<T, N>::type elements_;
  /// @endcond

  /// @name Element access
  /// @{

  /// An element must exist, which is asserted unless `NDEBUG` is defined.
  /// `data()` is null if `N` is 0.
  HSTDEV_HOST_DEVICE constexpr T& operator[](size_type index) noexcept {
    assert(index < size());
    return data()[index];
  }
  HSTDEV_HOST_DEVICE constexpr const T& operator[](size_type index) const noexcept {
    assert(index < size());
    return data()[index];
  }

  HSTDEV_HOST_DEVICE constexpr T& front() noexcept { return (*this)[0]; }
  HSTDEV_HOST_DEVICE constexpr const T& front() const noexcept { return (*this)[0]; }
  HSTDEV_HOST_DEVICE constexpr T& back() noexcept { return (*this)[size() - 1]; }
  HSTDEV_HOST_DEVICE constexpr const T& back() const noexcept { return (*this)[size() - 1]; }

  HSTDEV_HOST_DEVICE constexpr T* data() noexcept {
    return const_cast<T*>(static_cast<const hstdev_array&>(*this).data());
  }
  HSTDEV_HOST_DEVICE constexpr const T* data() const noexcept {
    if constexpr (N == 0) {
      return nullptr;
    } else {
      return elements_;
    }
  }
  /// @}

  /// @name Iterators
  /// @{

  /// Pointers, so the array is a contiguous range, and their reverse.
  HSTDEV_HOST_DEVICE constexpr T* begin() noexcept { return data(); }
  HSTDEV_HOST_DEVICE constexpr T* end() noexcept { return data() + N; }
  HSTDEV_HOST_DEVICE constexpr const T* begin() const noexcept { return data(); }
  HSTDEV_HOST_DEVICE constexpr const T* end() const noexcept { return data() + N; }
  HSTDEV_HOST_DEVICE constexpr const T* cbegin() const noexcept { return begin(); }
  HSTDEV_HOST_DEVICE constexpr const T* cend() const noexcept { return end(); }

  HSTDEV_HOST_DEVICE constexpr auto rbegin() noexcept { return reverse_iterator(end()); }
  HSTDEV_HOST_DEVICE constexpr auto rend() noexcept { return reverse_iterator(begin()); }
  HSTDEV_HOST_DEVICE constexpr auto rbegin() const noexcept { return crbegin(); }
  HSTDEV_HOST_DEVICE constexpr auto rend() const noexcept { return crend(); }
  HSTDEV_HOST_DEVICE constexpr auto crbegin() const noexcept {
    return const_reverse_iterator(end());
  }
  HSTDEV_HOST_DEVICE constexpr auto crend() const noexcept {
    return const_reverse_iterator(begin());
  }
  /// @}

  /// @name Size
  /// @{

  /// The size is always `N`.
  HSTDEV_HOST_DEVICE constexpr size_type size() const noexcept { return N; }
  HSTDEV_HOST_DEVICE constexpr size_type max_size() const noexcept { return N; }
  [[nodiscard]] HSTDEV_HOST_DEVICE constexpr bool empty() const noexcept { return N == 0; }
  /// @}

  /// Assigns `value` to every element. Where that copies bytes, it runs on either side.
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE constexpr void fill(const T& value) {
    guard<detail::elements::assigned<T>>();
    detail::elements::fill<T>(begin(), end(), value);
  }

  /// Exchanges the elements with those of `other`, by their own `swap` if they have one. Views and
  /// elements that are moved as bytes are exchanged on either side.
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE constexpr void swap(hstdev_array& other) noexcept(
      N == 0 || detail::stl::is_nothrow_swappable_v<T>) {
    if constexpr (N != 0) {
      guard<detail::elements::swapped<T>>();
      detail::elements::swap_ranges<T>(begin(), end(), other.begin());
    }
  }
};

/// Deduces the element type and size from the initialisers, which must all have one type.
template <class T, class... Rest>
  requires(detail::stl::is_same_v<T, Rest> && ...)
hstdev_array(T, Rest...) -> hstdev_array<T, 1 + sizeof...(Rest)>;

/// An array with copies of the elements of `items`, as `std::to_array` makes.
/// ```cpp
/// constexpr auto corners = hstdev::to_array<float>({0, 1});
/// ```
HSTDEV_UNCHECKED
template <class T, size_t N, class... None, detail::if_array_of<T, T&, None...> = 0>
[[nodiscard]] HSTDEV_HOST_DEVICE constexpr hstdev_array<detail::stl::remove_cv_t<T>, N> to_array(
    T (&items)[N], None... /*none*/) {
  using element = detail::stl::remove_cv_t<T>;
  guard<detail::elements::constructed<element, T&>>();
  return detail::elements::make<hstdev_array<element, N>, T&>(
      items, detail::stl::make_index_sequence<N>{});
}

/// The same, but it moves the elements.
HSTDEV_UNCHECKED
template <class T, size_t N, class... None, detail::if_array_of<T, T&&, None...> = 0>
[[nodiscard]] HSTDEV_HOST_DEVICE constexpr hstdev_array<detail::stl::remove_cv_t<T>, N> to_array(
    T (&&items)[N], None... /*none*/) {
  using element = detail::stl::remove_cv_t<T>;
  guard<detail::elements::constructed<element, T&&>>();
  return detail::elements::make<hstdev_array<element, N>, T&&>(
      items, detail::stl::make_index_sequence<N>{});
}

/// `a.swap(b)`.
template <class T, size_t N>
  requires(N == 0 || detail::stl::is_swappable_v<T>)
HSTDEV_HOST_DEVICE constexpr void swap(hstdev_array<T, N>& a,
                                       hstdev_array<T, N>& b) noexcept(noexcept(a.swap(b))) {
  a.swap(b);
}

/// Whether all elements are equal.
HSTDEV_UNCHECKED
template <class T, size_t N>
HSTDEV_HOST_DEVICE constexpr bool operator==(const hstdev_array<T, N>& a,
                                             const hstdev_array<T, N>& b) {
  guard<T>();
  return detail::elements::equal<T>(a.begin(), a.end(), b.begin());
}

/// Lexicographic order, as for `std::array`. Each relational operator is written out, because
/// rewriting it through `<=>` would call host functions of the standard library.
template <detail::has_less T, size_t N>
HSTDEV_HOST_DEVICE constexpr bool operator<(const hstdev_array<T, N>& a,
                                            const hstdev_array<T, N>& b) {
  return detail::elements::order_of(a, b) == detail::elements::order::less;
}

/// Lexicographic order; false if two elements are unordered.
template <detail::has_less T, size_t N>
HSTDEV_HOST_DEVICE constexpr bool operator<=(const hstdev_array<T, N>& a,
                                             const hstdev_array<T, N>& b) {
  return detail::elements::order_of(a, b) <= detail::elements::order::equivalent;
}

/// `b < a`.
template <detail::has_less T, size_t N>
HSTDEV_HOST_DEVICE constexpr bool operator>(const hstdev_array<T, N>& a,
                                            const hstdev_array<T, N>& b) {
  return b < a;
}

/// `b <= a`.
template <detail::has_less T, size_t N>
HSTDEV_HOST_DEVICE constexpr bool operator>=(const hstdev_array<T, N>& a,
                                             const hstdev_array<T, N>& b) {
  return b <= a;
}

#if HSTDEV_DETAIL_HAS_STANDARD_LIBRARY
/// The element's ordering, or a weak one if it has only `<`. Only host code can inspect it.
template <detail::has_less T, size_t N>
HSTDEV_HOST_DEVICE constexpr auto operator<=>(const hstdev_array<T, N>& a,
                                              const hstdev_array<T, N>& b) {
  using ordering = typename detail::elements::ordering_of<T>::type;
  return detail::elements::to_ordering<ordering>(detail::elements::order_of(a, b));
}
#endif

/// The element at index `I`, for structured bindings. It keeps the array's constness and value
/// category.
template <size_t I, class T, size_t N>
HSTDEV_HOST_DEVICE constexpr const T& get(const hstdev_array<T, N>& array) noexcept {
  static_assert(I < N, "hstdev: the index of get is past the end of the hstdev_array");
  return array.elements_[I];
}

/// @cond
template <size_t I, class T, size_t N>
HSTDEV_HOST_DEVICE constexpr T& get(hstdev_array<T, N>& array) noexcept {
  return const_cast<T&>(hstdev::get<I>(static_cast<const hstdev_array<T, N>&>(array)));
}

template <size_t I, class T, size_t N>
HSTDEV_HOST_DEVICE constexpr T&& get(hstdev_array<T, N>&& array) noexcept {
  return static_cast<T&&>(hstdev::get<I>(array));
}

template <size_t I, class T, size_t N>
HSTDEV_HOST_DEVICE constexpr const T&& get(const hstdev_array<T, N>&& array) noexcept {
  return static_cast<const T&&>(hstdev::get<I>(array));
}
/// @endcond

/// @}

}  // namespace hstdev

/// @cond
// NOLINTBEGIN(bugprone-std-namespace-modification): these are for programs to specialise
template <class T, size_t N>
struct std::tuple_size<hstdev::hstdev_array<T, N>>
    : hstdev::detail::stl::integral_constant<size_t, N> {};

template <size_t I, class T, size_t N>
struct std::tuple_element<I, hstdev::hstdev_array<T, N>> {
  static_assert(I < N, "hstdev: the index of tuple_element is past the end of the hstdev_array");
  using type = T;
};

#if !HSTDEV_DETAIL_HAS_STANDARD_LIBRARY
template <class T, size_t N>
struct std::tuple_size<const hstdev::hstdev_array<T, N>>
    : std::tuple_size<hstdev::hstdev_array<T, N>> {};

template <size_t I, class T, size_t N>
struct std::tuple_element<I, const hstdev::hstdev_array<T, N>> {
  using type = const T;
};
#endif
// NOLINTEND(bugprone-std-namespace-modification)
/// @endcond

#endif  // HSTDEV_ARRAY_HPP
