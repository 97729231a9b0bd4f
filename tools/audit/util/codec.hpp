// Turns structs into bytes and back. Each names its members once, in a function `fields_of`.

#pragma once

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

// A number has its sign in the lowest bit, and is written with as many digits as it needs, the last
// one from 128 on. No digit is a null byte, so that an environment variable can hold it.
inline constexpr std::uint64_t codec_base = 127;

inline void encode_number(std::int64_t number, std::string& out) {
  const auto doubled = static_cast<std::uint64_t>(number) << 1;
  std::uint64_t rest = number < 0 ? ~doubled : doubled;
  for (; rest >= codec_base; rest /= codec_base) out += static_cast<char>(1 + rest % codec_base);
  out += static_cast<char>(1 + codec_base + rest);
}

inline std::int64_t decode_number(std::string_view& in) {
  std::uint64_t sum = 0;
  for (std::uint64_t weight = 1; !in.empty(); weight *= codec_base) {
    const std::uint64_t digit = static_cast<unsigned char>(in.front()) - std::uint64_t{1};
    in.remove_prefix(1);
    sum += weight * (digit % codec_base);
    if (digit >= codec_base)
      return static_cast<std::int64_t>(sum % 2 == 0 ? sum >> 1 : ~(sum >> 1));
  }
  throw unreadable("it is damaged");
}

// A string or a vector follows its size.
template <class T>
void encode(const T& value, std::string& out) {
  if constexpr (std::is_scalar_v<T>) {
    encode_number(static_cast<std::int64_t>(value), out);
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
    value = static_cast<T>(decode_number(in));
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
