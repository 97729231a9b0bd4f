// transform's contract at its edges, on either side.

#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <stdexcept>
#include <string>

#include "support/memory.hpp"

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::MessageMatches;

namespace edges {

// A layout without strides: the rows of a matrix, each rotated left by its index.
struct layout_skewed {
  template <class Extents>
  struct mapping : cuda::std::layout_right::mapping<Extents> {
    using base = cuda::std::layout_right::mapping<Extents>;
    using layout_type = layout_skewed;

    mapping() = default;
    HSTDEV_HOST_DEVICE constexpr mapping(const Extents& shape) : base(shape) {}

    HSTDEV_HOST_DEVICE constexpr std::size_t operator()(std::size_t row, std::size_t column) const {
      const std::size_t columns = this->extents().extent(1);
      return row * columns + (row + column) % columns;
    }
    HSTDEV_HOST_DEVICE static constexpr bool is_always_strided() { return false; }
    HSTDEV_HOST_DEVICE static constexpr bool is_strided() { return false; }
  };
};

// Assigning an int keeps the other half, so the old value has to be read.
struct half_written {
  short written;
  short kept;
  HSTDEV_HOST_DEVICE half_written& operator=(int value) {
    written = static_cast<short>(value);
    return *this;
  }
  bool operator==(const half_written&) const = default;
};

}  // namespace edges

template <class Side>
using ints = typename memory<Side>::template buffer<int>;

template <class Side, std::size_t Rank = 1, class Layout = cuda::std::layout_right>
using int_view = typename memory<Side>::template view<int, Rank, Layout>;

TEMPLATE_LIST_TEST_CASE("unequal extents throw before anything is written", "", sides) {
  TestType::require();
  ints<TestType> a(std::vector(6, 1));
  ints<TestType> c(std::vector(6, 0));
  const int_view<TestType, 2> in(a.data(), 2, 3);
  const int_view<TestType, 2> out(c.data(), 2, 3);
  CHECK_THROWS_MATCHES(
      hstdev::transform(out, plus{}, in, int_view<TestType, 2>(a.data(), 3, 2)),
      std::invalid_argument,
      MessageMatches(ContainsSubstring("input 2 has the extents 3 x 2, but the output has 2 x 3")));
  CHECK_THROWS_AS(hstdev::transform(int_view<TestType, 2>(c.data(), 0, 3), plus{}, in, in),
                  std::invalid_argument);
  CHECK(c.to_host() == std::vector(6, 0));
  hstdev::transform(out, plus{}, in, in);
  CHECK(c.to_host() == std::vector(6, 2));
}

TEMPLATE_LIST_TEST_CASE("an input that overlaps the output at other indices throws", "", sides) {
  TestType::require();
  ints<TestType> a(std::vector{1, 2, 3, 4});
  const int_view<TestType> front(a.data(), 2);
  CHECK_THROWS_WITH(hstdev::transform(front, plus{}, front, int_view<TestType>(a.data() + 1, 2)),
                    ContainsSubstring("input 2 overlaps the output"));
  const int_view<TestType, 2> square(a.data(), 2, 2);
  const int_view<TestType, 2, cuda::std::layout_left> transposed(a.data(), 2, 2);
  CHECK_THROWS_AS(hstdev::transform(square, plus{}, square, transposed), std::invalid_argument);
  hstdev::transform(front, plus{}, front, int_view<TestType>(a.data() + 2, 2));
  CHECK(a.to_host() == std::vector{4, 6, 3, 4});
}

// With no GPU too: there is nothing to ask of one.
TEMPLATE_LIST_TEST_CASE("an empty view is no work and no error", "", sides) {
  const int_view<TestType, 2> empty(nullptr, 5, 0);
  CHECK_NOTHROW(hstdev::transform(empty, plus{}, empty, empty));
}

TEMPLATE_LIST_TEST_CASE("a view of rank 0 is one element", "", sides) {
  TestType::require();
  ints<TestType> a(std::vector{21});
  const int_view<TestType, 0> scalar(a.data());
  hstdev::transform(scalar, plus{}, scalar, scalar);
  CHECK(a.to_host() == std::vector{42});
}

TEMPLATE_LIST_TEST_CASE("a layout needs no strides", "", sides) {
  TestType::require();
  ints<TestType> a(std::vector{1, 2, 3, 4, 5, 6});
  ints<TestType> c(std::vector(6, 0));
  const int_view<TestType, 2> in(a.data(), 2, 3);
  hstdev::transform(int_view<TestType, 2, edges::layout_skewed>(c.data(), 2, 3), plus{}, in, in);
  CHECK(c.to_host() == std::vector{2, 4, 6, 12, 8, 10});
}

TEMPLATE_LIST_TEST_CASE("the output's own assignment operator is used", "", sides) {
  using edges::half_written;
  using side = memory<TestType>;
  TestType::require();
  ints<TestType> a(std::vector(99, 1));
  typename side::template buffer<half_written> c(std::vector(99, half_written{0, 7}));
  const int_view<TestType> in(a.data(), 99);
  hstdev::transform(typename side::template view<half_written>(c.data(), 99), plus{}, in, in);
  CHECK(c.to_host() == std::vector(99, half_written{2, 7}));
}

TEST_CASE("on the host the function and the elements may be anything") {
  const std::vector<int> numbers{1, 2};
  std::vector<std::string> texts(2);
  hstdev::transform(
      hstdev::host_view(texts), [sum = 0](int x) mutable { return std::to_string(sum += x); },
      hstdev::host_view(numbers));
  CHECK(texts == std::vector<std::string>{"1", "3"});

  int (*const length)(const std::string&) = [](const std::string& s) { return s.empty() ? 0 : 1; };
  std::vector<int> flags(2);
  hstdev::transform(hstdev::host_view(flags), length, hstdev::host_view(texts));
  CHECK(flags == std::vector{1, 1});
}
