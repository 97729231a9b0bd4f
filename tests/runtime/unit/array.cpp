// hstdev_array against std::array: one script of operations must leave the same trace in both.

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <ranges>
#include <string>

#include "support/sides.hpp"
#include "support/types.hpp"

using hstdev::hstdev_array;

namespace arrays {

struct trace {
  int entries[100] = {};
  int size = 0;

  template <class... Values>
  HSTDEV_HOST_DEVICE constexpr void record(Values... values) {
    ((entries[size++] = static_cast<int>(values)), ...);
  }
  bool operator==(const trace&) const = default;
};

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

HSTDEV_DISPATCH((class A), (hstdev::hdc<A>),
  constexpr void record_comparisons(trace& t, const A& a, const A& b)
    { t.record(a == b, a != b, (a < b), a <= b, (a > b), a >= b); })

HSTDEV_DISPATCH((template <class, std::size_t> class Array), (hstdev::hdc<Array<int, 3>>),
  constexpr trace script() {
    trace t;
    Array<int, 3> a{1, 2, 3};
    Array<int, 3> b{1, 5};
    const auto& view = a;
    t.record(a.size(), a.max_size(), a.empty(), a.front(), a.back(), view[1], *view.data(), b[2]);
    a[1] = 7;
    a.back() += 1;
    for (const int x : view) t.record(x);
    for (auto i = a.rbegin(); i != a.rend(); ++i) t.record(*i);
    t.record(a.cend() - a.cbegin(), view.crend() - view.crbegin(), a.rbegin()[1], *(a.rend() - 1),
             *(1 + view.rbegin()), a.rbegin() < a.rend(), a.rbegin().base() == a.end());
    record_comparisons(t, a, b);
    record_comparisons(t, b, a);
    record_comparisons(t, a, a);

    a.swap(b);
    const auto [x, y, z] = a;
    t.record(x, y, z);
    swap(a, b);
    auto& [first, second, third] = a;
    second = 9;
    b.fill(4);
    t.record(first, third, get<1>(a), get<2>(Array<int, 3>{b}), get<0>(view));

    Array<int, 0> none{};
    none.fill(1);
    none.swap(none);
    t.record(none.size(), none.empty(), none.begin() == none.end(), none.rbegin() == none.rend());
    record_comparisons(t, none, none);

    using nested = Array<Array<int, 2>, 2>;
    nested grid{{{1, 2}, {3, 4}}};
    nested other{{{1, 2}, {3, 5}}};
    grid.swap(other);
    record_comparisons(t, grid, other);
    return t;
  })

HSTDEV_DISPATCH((template <class, std::size_t> class Array), (hstdev::hdc<Array<float, 2>>),
  trace unordered_script() {
    trace t;
    record_comparisons(t, Array<float, 2>{not_a_number, 1}, Array<float, 2>{0, 2});
    record_comparisons(t, Array<float, 2>{0, not_a_number}, Array<float, 2>{1, 2});
    return t;
  })

struct run_script {
  HSTDEV_HOST_DEVICE trace operator()() const { return script<hstdev_array>(); }
};

struct run_unordered_script {
  HSTDEV_HOST_DEVICE trace operator()() const { return unordered_script<hstdev_array>(); }
};

struct only_less {
  int key;
  bool operator<(const only_less& other) const { return key < other.key; }
};

template <class T, std::size_t N>
constexpr bool has_standard_layout = sizeof(hstdev_array<T, N>) == sizeof(std::array<T, N>) &&
                                     alignof(hstdev_array<T, N>) == alignof(std::array<T, N>) &&
                                     std::is_aggregate_v<hstdev_array<T, N>> &&
                                     std::is_trivially_copyable_v<hstdev_array<T, N>> ==
                                         std::is_trivially_copyable_v<std::array<T, N>>;

}  // namespace arrays

TEMPLATE_LIST_TEST_CASE("hstdev_array behaves as std::array does", "", sides) {
  TestType::require();
  CHECK(TestType::template run<arrays::run_script>() == arrays::script<std::array>());
  CHECK(TestType::template run<arrays::run_unordered_script>() ==
        arrays::unordered_script<std::array>());
}

TEST_CASE("hstdev_array behaves as std::array does in constant evaluation") {
  constexpr arrays::trace ours = arrays::script<hstdev_array>();
  CHECK(ours == arrays::script<std::array>());
  CHECK(ours.size > 60);
}

TEST_CASE("hstdev_array has the layout of std::array and the hdc of its element") {
  STATIC_CHECK(arrays::has_standard_layout<char, 3>);
  STATIC_CHECK(arrays::has_standard_layout<double, 2>);
  STATIC_CHECK(arrays::has_standard_layout<int, 0>);
  STATIC_CHECK(arrays::has_standard_layout<std::string, 2>);
  STATIC_CHECK(hstdev::device_only<hstdev_array<hstdev_array<device_type, 1>, 0>>);
  STATIC_CHECK(std::is_same_v<decltype(hstdev_array{1.0, 2.0}), hstdev_array<double, 2>>);
  STATIC_CHECK(std::is_same_v<std::tuple_element_t<1, const hstdev_array<int, 2>>, const int>);
}

TEST_CASE("hstdev_array is a contiguous range for the standard algorithms") {
  using array = hstdev_array<int, 3>;
  STATIC_CHECK(std::ranges::contiguous_range<array>);
  STATIC_CHECK(std::random_access_iterator<array::reverse_iterator>);
  STATIC_CHECK(std::is_convertible_v<array::reverse_iterator, array::const_reverse_iterator>);
  array a{2, 3, 1};
  std::ranges::sort(a);
  CHECK(a == array{1, 2, 3});
  std::ranges::sort(a.rbegin(), a.rend());
  CHECK(a == array{3, 2, 1});
}

TEST_CASE("three-way comparison gives what std::array's does") {
  CHECK(std::is_lt(hstdev_array{1, 2} <=> hstdev_array{1, 3}));
  CHECK(std::is_gt(hstdev_array{2, 2} <=> hstdev_array{1, 3}));
  CHECK(((hstdev_array{arrays::not_a_number} <=> hstdev_array{1.0F}) ==
         std::partial_ordering::unordered));
  const hstdev_array<arrays::only_less, 1> keys{};
  STATIC_CHECK(std::is_same_v<decltype(keys <=> keys), std::weak_ordering>);
  CHECK(std::is_eq(keys <=> keys));
}
