// The name of a type at compile time.

#ifndef HSTDEV_DETAIL_TYPE_NAME_HPP
#define HSTDEV_DETAIL_TYPE_NAME_HPP

#include <hstdev/detail/text.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail {

template <class T>
HSTDEV_HOST_DEVICE constexpr text signature() {
  return HSTDEV_DETAIL_SIGNATURE;
}

// Each compiler frames the type in its own way, so a known type measures the frame.
inline constexpr int signature_prefix = signature<double>().before("double").size;
inline constexpr int signature_frame = signature<double>().size - text("double").size;

template <class T>
HSTDEV_HOST_DEVICE constexpr text type_name() {
  const text whole = signature<T>();
  return whole.from(signature_prefix).first(whole.size - signature_frame);
}

// The qualified name of a class, without template arguments or a leading `struct` or `class`.
template <class T>
HSTDEV_HOST_DEVICE constexpr text class_name() {
  return type_name<T>().before("<").after_last(' ');
}

HSTDEV_HOST_DEVICE constexpr char in_identifier(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ? c : '_';
}

// The name as null-terminated arrays, which is the form that an asm operand needs.
template <class T, class = stl::make_integer_sequence<int, type_name<T>().first(200).size>>
struct spelled;

template <class T, int... Index>
struct spelled<T, stl::integer_sequence<int, Index...>> {
  static constexpr text source = type_name<T>();
  static constexpr char name[] = {source.data[Index]..., '\0'};
  static constexpr char identifier[] = {in_identifier(source.data[Index])..., '\0'};
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TYPE_NAME_HPP
