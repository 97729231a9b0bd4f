// One run of transform over random bytes, checked against a plain loop.

#ifndef HSTDEV_TESTS_TRANSFORM_TRIAL_HPP
#define HSTDEV_TESTS_TRANSFORM_TRIAL_HPP

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <random>
#include <tuple>

#include "support/layouts.hpp"
#include "support/memory.hpp"

namespace trial {

using random_engine = std::mt19937;

inline std::size_t below(random_engine& random, std::size_t limit) { return random() % limit; }

template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) blob {
  unsigned char bytes[Size];
};

// It is made from a result, and assigned one, but the two differ.
struct half_kept {
  std::uint16_t written;
  std::uint16_t kept = 0;

  HSTDEV_HOST_DEVICE half_kept(std::uint16_t value) : written(value) {}
  HSTDEV_HOST_DEVICE half_kept& operator=(std::uint16_t value) {
    written = value;
    return *this;
  }
};

// Every byte of the result depends on every byte of the inputs, and on their order.
template <class Out>
struct digest {
  template <class... In>
  HSTDEV_HOST_DEVICE Out operator()(const In&... in) const {
    unsigned state = 17;
    (absorb(state, in), ...);
    unsigned char bytes[sizeof(Out)];
    for (auto& byte : bytes) byte = static_cast<unsigned char>((state *= 2654435761U) >> 24);
    Out out;
    std::memcpy(&out, bytes, sizeof out);
    return out;
  }

  template <class T>
  HSTDEV_HOST_DEVICE static void absorb(unsigned& state, const T& value) {
    unsigned char bytes[sizeof value];
    std::memcpy(bytes, &value, sizeof value);
    for (const auto byte : bytes) state = state * 31 + byte;
  }
};

template <>
struct digest<half_kept> : digest<std::uint16_t> {};

// A view over random bytes, `offset` bytes into an allocation that ends `margin` bytes after it.
template <class Side, class T, class Mapping>
class operand {
  static constexpr std::size_t rank = Mapping::extents_type::rank();
  Mapping mapping_;
  std::size_t offset_;

 public:
  using side = Side;
  using element_type = T;
  std::vector<std::byte> expected;
  typename memory<Side>::template buffer<std::byte> actual;

  // Without a margin the bytes around the view stay unwritten, so a sanitizer sees a read of them.
  operand(random_engine& random, Mapping mapping, std::size_t offset, std::size_t margin)
      : mapping_(mapping),
        offset_(offset),
        expected(offset + mapping.required_span_size() * sizeof(T) + margin),
        actual(expected.size()) {
    std::generate(expected.begin(), expected.end(), [&] { return std::byte(random() & 0xFF); });
    const std::size_t first = margin == 0 ? offset : 0;
    memory<Side>::copy_in(actual.data() + first, expected.data() + first, expected.size() - first);
    memory<Side>::forbid(actual.data(), first);
  }

  auto view() {
    return typename memory<Side>::template view<T, rank, typename Mapping::layout_type>(
        reinterpret_cast<T*>(actual.data() + offset_), mapping_);
  }

  T& expected_at(const std::array<std::size_t, rank>& index) {
    return reinterpret_cast<T*>(expected.data() + offset_)[std::apply(mapping_, index)];
  }
};

template <class Side, class T, class Mapping>
auto input(random_engine& random, Mapping mapping, std::size_t offset) {
  return operand<Side, T, Mapping>(random, mapping, offset, 0);
}

template <class Side, class T, class Mapping>
auto output(random_engine& random, Mapping mapping, std::size_t offset) {
  return operand<Side, T, Mapping>(random, mapping, offset, 64);
}

// Whether the whole allocation, padding and margins included, ends as a plain loop leaves it.
template <class Out, class... In>
bool matches_plain_loop(std::size_t enough_threads, Out&& out, In&&... in) {
  using output_type = std::remove_reference_t<Out>;
  const digest<typename output_type::element_type> f;
  const auto view = out.view();
  memory<typename output_type::side>::transform(enough_threads, view, f, in.view()...);
  for_each_index(view.extents(),
                 [&](const auto& index) { out.expected_at(index) = f(in.expected_at(index)...); });
  return out.actual.to_host() == out.expected;
}

}  // namespace trial

#endif  // HSTDEV_TESTS_TRANSFORM_TRIAL_HPP
