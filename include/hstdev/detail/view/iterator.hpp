// A pointer that knows its side.

#ifndef HSTDEV_DETAIL_VIEW_ITERATOR_HPP
#define HSTDEV_DETAIL_VIEW_ITERATOR_HPP

#include <hstdev/detail/view/accessor.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

// A namespace of its own, in which Thrust's algorithms find what <hstdev/thrust.hpp> adds.
namespace hstdev::detail::iterators {

// Thrust reads the side from the category, which its adaptors pass on.
struct gpu_category : std::random_access_iterator_tag {};

template <class T, HDC Side>
class side_iterator {
 public:
  static constexpr HDC hdc = Side;

  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;
  using iterator_category =
      std::conditional_t<Side == HDC::Hst, std::random_access_iterator_tag, gpu_category>;
  // Else a std::span, which any host code may read, could be made over device memory.
  using iterator_concept = std::conditional_t<Side == HDC::Dev, std::random_access_iterator_tag,
                                              std::contiguous_iterator_tag>;

  side_iterator() = default;

  // Implicit, for what an algorithm returns that was given the pointer.
  HSTDEV_HOST_DEVICE constexpr side_iterator(T* address) noexcept : address_(address) {}

  template <element_converts_to<T> Other>
  HSTDEV_HOST_DEVICE constexpr side_iterator(side_iterator<Other, Side> other) noexcept
      : address_(other.base()) {}

  HSTDEV_HOST_DEVICE constexpr T* base() const noexcept { return address_; }

  HSTDEV_HOST_DEVICE constexpr T* operator->() const noexcept {
    touch<Side, T>();
    return address_;
  }
  HSTDEV_HOST_DEVICE constexpr T& operator*() const noexcept { return *operator->(); }
  HSTDEV_HOST_DEVICE constexpr T& operator[](difference_type n) const noexcept {
    return operator->()[n];
  }

  HSTDEV_HOST_DEVICE constexpr side_iterator& operator+=(difference_type n) noexcept {
    address_ += n;
    return *this;
  }
  HSTDEV_HOST_DEVICE constexpr side_iterator& operator-=(difference_type n) noexcept {
    return *this += -n;
  }
  HSTDEV_HOST_DEVICE constexpr side_iterator& operator++() noexcept { return *this += 1; }
  HSTDEV_HOST_DEVICE constexpr side_iterator& operator--() noexcept { return *this -= 1; }
  HSTDEV_HOST_DEVICE constexpr side_iterator operator++(int) noexcept { return address_++; }
  HSTDEV_HOST_DEVICE constexpr side_iterator operator--(int) noexcept { return address_--; }

  HSTDEV_HOST_DEVICE friend constexpr side_iterator operator+(side_iterator a, difference_type n) {
    return a += n;
  }
  HSTDEV_HOST_DEVICE friend constexpr side_iterator operator+(difference_type n, side_iterator a) {
    return a += n;
  }
  HSTDEV_HOST_DEVICE friend constexpr side_iterator operator-(side_iterator a, difference_type n) {
    return a -= n;
  }
  HSTDEV_HOST_DEVICE friend constexpr difference_type operator-(side_iterator a, side_iterator b) {
    return a.address_ - b.address_;
  }

  // Not through <=>, whose result device code cannot read.
  HSTDEV_HOST_DEVICE friend constexpr bool operator==(side_iterator a, side_iterator b) {
    return a.address_ == b.address_;
  }
  HSTDEV_HOST_DEVICE friend constexpr bool operator<(side_iterator a, side_iterator b) {
    return a.address_ < b.address_;
  }
  HSTDEV_HOST_DEVICE friend constexpr bool operator>(side_iterator a, side_iterator b) {
    return b < a;
  }
  HSTDEV_HOST_DEVICE friend constexpr bool operator<=(side_iterator a, side_iterator b) {
    return !(b < a);
  }
  HSTDEV_HOST_DEVICE friend constexpr bool operator>=(side_iterator a, side_iterator b) {
    return !(a < b);
  }

 private:
  T* address_ = nullptr;
};

}  // namespace hstdev::detail::iterators

#endif  // HSTDEV_DETAIL_VIEW_ITERATOR_HPP
