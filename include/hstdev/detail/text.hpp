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

  // Everything up to the first `mark`, or all of it if there is none.
  HSTDEV_DETAIL_HOST_DEVICE constexpr text before(text mark) const {
    int index = 0;
    while (index < size && !has_at(index, mark)) ++index;
    return first(index);
  }

  // Everything past the first `mark`, or nothing if there is none.
  HSTDEV_DETAIL_HOST_DEVICE constexpr text after(text mark) const {
    const int index = before(mark).size;
    return from(index == size ? size : index + mark.size);
  }

  // Everything past the last `mark`, or all of it if there is none.
  HSTDEV_DETAIL_HOST_DEVICE constexpr text after_last(char mark) const {
    int index = size;
    while (index > 0 && data[index - 1] != mark) --index;
    return from(index);
  }

  // Each of these asks whether any of the words fits.

  template <class... Words>
  HSTDEV_DETAIL_HOST_DEVICE constexpr bool is(const Words&... words) const {
    return ((text(words).size == size && has_at(0, words)) || ...);
  }

  template <class... Words>
  HSTDEV_DETAIL_HOST_DEVICE constexpr bool starts_with(const Words&... words) const {
    return (has_at(0, words) || ...);
  }

  template <class... Words>
  HSTDEV_DETAIL_HOST_DEVICE constexpr bool ends_with(const Words&... words) const {
    return (has_at(size - text(words).size, words) || ...);
  }

  template <class... Words>
  HSTDEV_DETAIL_HOST_DEVICE constexpr bool contains(const Words&... words) const {
    return ((before(words).size < size) || ...);
  }

 private:
  HSTDEV_DETAIL_HOST_DEVICE constexpr bool has_at(int index, text word) const {
    if (index < 0 || index + word.size > size) return false;
    for (int i = 0; i < word.size; ++i) {
      if (data[index + i] != word.data[i]) return false;
    }
    return true;
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TEXT_HPP
