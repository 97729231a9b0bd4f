// The name of a type at compile time.

#ifndef HSTDEV_DETAIL_TYPE_NAME_HPP
#define HSTDEV_DETAIL_TYPE_NAME_HPP

#include <hstdev/detail/text.hpp>

namespace hstdev::detail {

template <class T>
HSTDEV_DETAIL_HOST_DEVICE constexpr text signature() {
  return HSTDEV_DETAIL_SIGNATURE;
}

// Each compiler frames the type in its own way, so a known type measures the frame.
inline constexpr int signature_prefix = signature<double>().before("double").size;
inline constexpr int signature_frame = signature<double>().size - text("double").size;

template <class T>
HSTDEV_DETAIL_HOST_DEVICE constexpr text type_name() {
  const text whole = signature<T>();
  return whole.from(signature_prefix).first(whole.size - signature_frame);
}

// The qualified name of a class, without template arguments or a leading `struct` or `class`.
template <class T>
HSTDEV_DETAIL_HOST_DEVICE constexpr text class_name() {
  return type_name<T>().before("<").after_last(' ');
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TYPE_NAME_HPP
