// std::reverse_iterator is host code, and its header is too slow to parse for the core.

#ifndef HSTDEV_DETAIL_ARRAY_REVERSE_ITERATOR_HPP
#define HSTDEV_DETAIL_ARRAY_REVERSE_ITERATOR_HPP

#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

// A namespace of its own, so that the iterator as an argument finds no function of `detail`.
namespace hstdev::detail::arrays {

// std::iterator_traits works the category out from the operations.
template <class T>
class reverse_iterator {
 public:
  static constexpr HDC hdc = hstdev::hdc<T>;
  using value_type = stl::remove_cv_t<T>;
  using difference_type = stl::ptrdiff_t;

  reverse_iterator() = default;
  HSTDEV_HOST_DEVICE constexpr explicit reverse_iterator(T* base) noexcept : base_(base) {}

  template <class Mutable>
    requires stl::is_same_v<const Mutable, T>
  HSTDEV_HOST_DEVICE constexpr reverse_iterator(reverse_iterator<Mutable> other) noexcept
      : base_(other.base()) {}

  HSTDEV_HOST_DEVICE constexpr T* base() const noexcept { return base_; }
  HSTDEV_HOST_DEVICE constexpr T& operator*() const { return base_[-1]; }
  HSTDEV_HOST_DEVICE constexpr T* operator->() const { return base_ - 1; }
  HSTDEV_HOST_DEVICE constexpr T& operator[](difference_type n) const { return base_[-n - 1]; }

 private:
  using self = reverse_iterator;
  using offset = difference_type;

 public:
  // clang-format off
  HSTDEV_HOST_DEVICE constexpr self& operator+=(offset n) { base_ -= n; return *this; }
  HSTDEV_HOST_DEVICE constexpr self& operator-=(offset n) { base_ += n; return *this; }
  // clang-format on
  HSTDEV_HOST_DEVICE constexpr self& operator++() { return *this += 1; }
  HSTDEV_HOST_DEVICE constexpr self& operator--() { return *this -= 1; }
  HSTDEV_HOST_DEVICE constexpr self operator++(int) { return self(base_--); }
  HSTDEV_HOST_DEVICE constexpr self operator--(int) { return self(base_++); }

  friend HSTDEV_HOST_DEVICE constexpr self operator+(self i, offset n) { return i += n; }
  friend HSTDEV_HOST_DEVICE constexpr self operator+(offset n, self i) { return i += n; }
  friend HSTDEV_HOST_DEVICE constexpr self operator-(self i, offset n) { return i -= n; }
  friend HSTDEV_HOST_DEVICE constexpr offset operator-(self a, self b) { return b.base_ - a.base_; }

  friend HSTDEV_HOST_DEVICE constexpr bool operator==(self a, self b) { return a.base_ == b.base_; }
  friend HSTDEV_HOST_DEVICE constexpr bool operator<(self a, self b) { return a.base_ > b.base_; }
  friend HSTDEV_HOST_DEVICE constexpr bool operator>(self a, self b) { return b < a; }
  friend HSTDEV_HOST_DEVICE constexpr bool operator<=(self a, self b) { return !(b < a); }
  friend HSTDEV_HOST_DEVICE constexpr bool operator>=(self a, self b) { return !(a < b); }

 private:
  T* base_ = nullptr;
};

}  // namespace hstdev::detail::arrays

#endif  // HSTDEV_DETAIL_ARRAY_REVERSE_ITERATOR_HPP
