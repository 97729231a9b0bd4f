// The pointers and containers from which a view is made, told apart without their headers.

#ifndef HSTDEV_DETAIL_VIEW_SOURCES_HPP
#define HSTDEV_DETAIL_VIEW_SOURCES_HPP

#include <hstdev/detail/trait/toolkit_types.hpp>
#include <hstdev/detail/view/accessor.hpp>

#include <span>
#include <type_traits>
#include <utility>

namespace hstdev::detail {

template <class... Ts>
concept integers = sizeof...(Ts) > 0 && (std::is_integral_v<Ts> && ...);

template <class Pointer>
concept thrust_device_pointer = toolkit::name(class_name<Pointer>()).library.is("thrust") &&
                                toolkit::name(class_name<Pointer>()).leaf.is("device_ptr");

template <class Range>
using data_of = decltype(std::declval<Range&>().data());

template <class Range>
using iterator_of = decltype(std::declval<Range&>().begin());

// A cuda::buffer gives a plain pointer, and only its iterator says where the memory is.
template <class Range>
concept buffer_for_device =
    toolkit::name(class_name<iterator_of<Range>>()).scope.is("heterogeneous_iterator") &&
    class_name<iterator_of<Range>>().contains("device_accessible");

template <class Range>
concept buffer_for_device_only =
    buffer_for_device<Range> && toolkit::rule_of<iterator_of<Range>> == toolkit::rule::device;

template <class T>
HSTDEV_HOST_DEVICE constexpr T* raw_pointer(T* pointer) {
  return pointer;
}

template <thrust_device_pointer Pointer>
HSTDEV_HOST_DEVICE auto* raw_pointer(const Pointer& pointer) {
  return pointer.get();
}

template <class Pointer>
using pointee_of = std::remove_pointer_t<decltype(detail::raw_pointer(std::declval<Pointer>()))>;

template <class Range>
concept device_container = thrust_device_pointer<data_of<Range>> || buffer_for_device<Range>;

template <class Range, class T>
concept device_container_of =
    device_container<Range> && element_converts_to<pointee_of<data_of<Range>>, T>;

template <class Range, class T>
concept host_range_of = !view<std::remove_cvref_t<Range>> && !buffer_for_device_only<Range> &&
                        std::is_convertible_v<Range, std::span<T>>;

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_VIEW_SOURCES_HPP
