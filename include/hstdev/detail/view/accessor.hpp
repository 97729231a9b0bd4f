// The accessor that gives an mdspan a side.

#ifndef HSTDEV_DETAIL_VIEW_ACCESSOR_HPP
#define HSTDEV_DETAIL_VIEW_ACCESSOR_HPP

#include <hstdev/detail/guard/wrong_side.hpp>
#include <hstdev/detail/view/mdspan.hpp>
#include <hstdev/hdc.hpp>

#include <type_traits>

namespace hstdev::detail {

// nvcc steps over a long double as over a double, where the host's is larger.
template <class T>
inline constexpr bool shrinks_on_device =
    std::is_same_v<std::remove_cv_t<T>, long double> && sizeof(long double) != sizeof(double);

// Fails the build on a side that cannot use an element.
template <HDC Side, class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE constexpr void touch() noexcept {
  if (!HSTDEV_DETAIL_IS_CONSTANT_EVALUATED()) {
    if constexpr (Side == HDC::Hst) touch_host_memory<T>();
    if constexpr (Side == HDC::Dev) touch_device_memory<T>();
    if constexpr (Side != HDC::Hst && shrinks_on_device<T>) touch_long_double<T>();
  }
}

// The same element, perhaps made const.
template <class From, class To>
concept element_converts_to = std::is_convertible_v<From (*)[], To (*)[]>;

// That of a cuda::device_mdspan, unless it makes something else of the elements.
template <class Accessor>
concept toolkit_device_accessor =
    std::is_same_v<typename Accessor::data_handle_type, typename Accessor::element_type*> &&
    std::is_same_v<typename Accessor::reference, typename Accessor::element_type&> &&
    toolkit::rule_of<Accessor> == toolkit::rule::device;

namespace views {

template <class T, HDC Side>
struct side_accessor {
  static constexpr HDC hdc = Side;

  using offset_policy = side_accessor;
  using element_type = T;
  using reference = T&;
  using data_handle_type = T*;

  side_accessor() = default;

  template <element_converts_to<T> Other, HDC OtherSides>
    requires(OtherSides == Side || OtherSides == HDC::HstDev)
  HSTDEV_HOST_DEVICE constexpr side_accessor(side_accessor<Other, OtherSides> /*other*/) noexcept {}

  template <toolkit_device_accessor Other>
    requires(Side == HDC::Dev && element_converts_to<typename Other::element_type, T>)
  HSTDEV_HOST_DEVICE constexpr side_accessor(const Other& /*other*/) noexcept {}

  HSTDEV_HOST_DEVICE constexpr T& access(T* data, size_t index) const noexcept {
    touch<Side, T>();
    return data[index];
  }

  HSTDEV_HOST_DEVICE constexpr T* offset(T* data, size_t index) const noexcept {
    return data + index;
  }
};

}  // namespace views

// Any of the views, or a slice of one, which is a plain mdspan with the same accessor.
template <class View>
concept view =
    std::is_same_v<typename View::accessor_type,
                   views::side_accessor<typename View::element_type, View::accessor_type::hdc>>;

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_VIEW_ACCESSOR_HPP
