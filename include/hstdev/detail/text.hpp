// Reading source text at compile time, without <string_view>: that is host code, and slow to parse.

#ifndef HSTDEV_DETAIL_TEXT_HPP
#define HSTDEV_DETAIL_TEXT_HPP

#include <hstdev/detail/config.hpp>

namespace hstdev::detail {

struct text {
  const char* data;
  int size;

  HSTDEV_DETAIL_HOST_DEVICE constexpr text(const char* first, int count)
      : data(first), size(count) {}

  template <int N>
  HSTDEV_DETAIL_HOST_DEVICE constexpr text(const char (&literal)[N]) : text(literal, N - 1) {}

  HSTDEV_DETAIL_HOST_DEVICE constexpr text first(int count) const {
    return {data, count < size ? count : size};
  }

  HSTDEV_DETAIL_HOST_DEVICE constexpr text from(int index) const {
    return {data + index, size - index};
  }

  HSTDEV_DETAIL_HOST_DEVICE constexpr bool starts_with(text prefix) const {
    if (prefix.size > size) return false;
    for (int i = 0; i < prefix.size; ++i) {
      if (data[i] != prefix.data[i]) return false;
    }
    return true;
  }

  // Everything up to the first `mark`, or all of it if there is none.
  HSTDEV_DETAIL_HOST_DEVICE constexpr text before(text mark) const {
    int index = 0;
    while (index < size && !from(index).starts_with(mark)) ++index;
    return first(index);
  }

  // Everything past the last `mark`, or all of it if there is none.
  HSTDEV_DETAIL_HOST_DEVICE constexpr text after_last(char mark) const {
    int index = size;
    while (index > 0 && data[index - 1] != mark) --index;
    return from(index);
  }

  HSTDEV_DETAIL_HOST_DEVICE constexpr bool ends_with(text suffix) const {
    return suffix.size <= size && from(size - suffix.size).starts_with(suffix);
  }

  template <class... Words>
  HSTDEV_DETAIL_HOST_DEVICE constexpr bool is_one_of(const Words&... words) const {
    return ((text(words).size == size && starts_with(words)) || ...);
  }
};

// Whether `code` has a <<< that is neither in a string literal nor operator<< with arguments.
HSTDEV_DETAIL_HOST_DEVICE constexpr bool spells_a_launch(text code) {
  bool in_string = false;
  for (int i = 0; i < code.size; ++i) {
    const char c = code.data[i];
    if (c == '\\') ++i;
    if (c == '"' && (in_string || !code.first(i).ends_with("'"))) in_string = !in_string;
    if (c == '<' && !in_string && code.from(i).starts_with("<<<") &&
        !code.first(i).ends_with("operator")) {
      return true;
    }
  }
  return false;
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TEXT_HPP
