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

// MSVC starts a class's name with its keyword.
template <class T>
HSTDEV_DETAIL_HOST_DEVICE constexpr text class_name() {
  const text name = type_name<T>();
  return name.starts_with("struct ", "class ", "union ") ? name.after(" ") : name;
}

// Nothing else tells. nvcc writes `lambda [](int)->int`, clang `(lambda at a.cu:1:2)`, GCC
// `f()::<lambda(int)>` and MSVC `f::<lambda_1>`.
HSTDEV_DETAIL_HOST_DEVICE constexpr bool names_a_lambda(text name) {
  if (name.starts_with("lambda [")) return true;
  if (name.starts_with("(lambda at ")) return name.ends_with(")");
  int open = name.size;
  for (int depth = 0; open > 0 && (open == name.size || depth > 0);) {
    const char c = name.data[--open];
    depth += c == '>' ? 1 : c == '<' ? -1 : 0;
  }
  return name.from(open).starts_with("<lambda") && (open == 0 || name.first(open).ends_with("::"));
}

template <class T>
HSTDEV_DETAIL_HOST_DEVICE constexpr bool is_plain_lambda() {
  return names_a_lambda(class_name<T>());
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TYPE_NAME_HPP
