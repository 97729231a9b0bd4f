// Turns structs into text and back. Each names its members once, in a function `fields_of`.

#ifndef HSTDEV_AUDIT_UTIL_CODEC_HPP
#define HSTDEV_AUDIT_UTIL_CODEC_HPP

#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "util/text.hpp"

namespace hstdev::audit {

template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

// A number ends in a space. A string or a vector follows its size.
template <class T>
void encode(const T& value, std::string& out) {
  if constexpr (std::is_scalar_v<T>) {
    out.append(std::to_string(static_cast<std::int64_t>(value))) += ' ';
  } else if constexpr (std::is_same_v<T, std::string>) {
    encode(value.size(), out);
    out += value;
  } else if constexpr (is_vector<T>) {
    encode(value.size(), out);
    for (const auto& each : value) encode(each, out);
  } else {
    std::apply([&](const auto&... field) { (encode(field, out), ...); },
               fields_of(const_cast<T&>(value)));
  }
}

// Takes the value from the front of `in`. Throws `unreadable`.
template <class T>
void decode(T& value, std::string_view& in) {
  if constexpr (std::is_scalar_v<T>) {
    const auto number = number_in(take(in, in.find(' ')));
    if (!number || !skip(in, " ")) throw unreadable("it is damaged");
    value = static_cast<T>(*number);
  } else if constexpr (std::is_same_v<T, std::string> || is_vector<T>) {
    std::size_t size = 0;
    decode(size, in);
    if (size > in.size()) throw unreadable("it is damaged");
    if constexpr (is_vector<T>) {
      value.resize(size);
      for (auto& each : value) decode(each, in);
    } else {
      value = take(in, size);
    }
  } else {
    std::apply([&](auto&... field) { (decode(field, in), ...); }, fields_of(value));
  }
}

std::string encoded(const auto& value) {
  std::string text;
  encode(value, text);
  return text;
}

template <class T>
T decoded(std::string_view text) {
  T value{};
  decode(value, text);
  return value;
}

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_UTIL_CODEC_HPP
