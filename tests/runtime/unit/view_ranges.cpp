// Views as ranges, and their conversions.

#include <hstdev/hstdev.hpp>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

#include "support/memory.hpp"

using hstdev::device_view;
using hstdev::host_view;
using hstdev::managed_view;

namespace view_ranges {

template <class T, std::size_t Rank = 1>
using plain = cuda::std::mdspan<T, cuda::std::dextents<std::size_t, Rank>>;

template <class From, class To>
concept only_explicitly = std::is_constructible_v<To, From> && !std::is_convertible_v<From, To>;

template <class View>
struct digits_in_order {
  HSTDEV_HOST_DEVICE int operator()() const {
    int values[] = {1, 2, 3, 4};
    int number = 0;
    for (int& x : View(values, 2, 2)) number = 10 * number + x++;
    const auto last = View(values, 2, 2).end() - 1;
    return last > last - 1 && last[-3] == 2 ? 10 * number + *last : 0;
  }
};

}  // namespace view_ranges

TEST_CASE("a view is a range if its layout is always contiguous") {
  STATIC_CHECK(std::ranges::contiguous_range<host_view<int, 2>>);
  STATIC_CHECK(std::ranges::contiguous_range<managed_view<const int, 2, cuda::std::layout_left>>);
  STATIC_CHECK(std::ranges::random_access_range<device_view<int>>);
  STATIC_CHECK(std::ranges::borrowed_range<host_view<int>> && std::ranges::view<host_view<int>>);
  STATIC_CHECK(!std::ranges::range<host_view<int, 1, cuda::std::layout_stride>>);
  STATIC_CHECK(std::is_convertible_v<host_view<int>, std::span<int>>);
  STATIC_CHECK(!std::is_constructible_v<std::span<int>, device_view<int>>);
  STATIC_CHECK(hstdev::device_only<decltype(device_view<int>().begin())>);
}

TEST_CASE("a host_view goes through the standard algorithms") {
  std::vector values{3, 1, 4, 2};
  const host_view<int, 2, cuda::std::layout_left> matrix(values.data(), 2, 2);
  std::ranges::sort(matrix);
  CHECK(values == std::vector{1, 2, 3, 4});
  CHECK(std::ranges::find(host_view(values), 3) - matrix.begin() == 2);
  CHECK(std::accumulate(matrix.begin(), matrix.end(), 0) == 10);
}

TEMPLATE_LIST_TEST_CASE("a loop goes through a view in the order of its addresses", "", sides) {
  using view_ranges::digits_in_order;
  using own = typename memory<TestType>::template view<int, 2, cuda::std::layout_left>;
  TestType::require();
  CHECK(TestType::template run<digits_in_order<own>>() == 12345);
  CHECK(TestType::template run<digits_in_order<managed_view<int, 2>>>() == 12345);
}

TEST_CASE("a view and a plain mdspan convert only explicitly") {
  using view_ranges::only_explicitly;
  using view_ranges::plain;
  STATIC_CHECK(only_explicitly<plain<int>, host_view<int>>);
  STATIC_CHECK(only_explicitly<plain<int, 2>, device_view<const int, 2>>);
  STATIC_CHECK(only_explicitly<host_view<int>, plain<const int>>);
  STATIC_CHECK(only_explicitly<device_view<int, 2>, plain<int, 2>>);
  STATIC_CHECK(!std::is_constructible_v<plain<int>, device_view<const int>>);
  int values[] = {1, 2};
  CHECK(host_view(plain<int>(device_view(values, 2)))(1) == 2);
}

TEST_CASE("a view is deduced from a slice") {
  int values[] = {1, 2, 3, 4};
  const auto column = [](auto matrix) {
    return cuda::std::submdspan(matrix, cuda::std::full_extent, 1);
  };
  const host_view on_host = column(host_view(values, 2, 2));
  const device_view on_device = column(device_view(values, 2, 2));
  using cuda::std::layout_stride;
  STATIC_CHECK(std::is_same_v<decltype(on_host), const host_view<int, 1, layout_stride>>);
  STATIC_CHECK(std::is_same_v<decltype(on_device), const device_view<int, 1, layout_stride>>);
  CHECK(on_host(1) == 4);
  CHECK(on_device.data_handle() == values + 1);
}

TEST_CASE("a managed_view converts to either side and not back") {
  STATIC_CHECK(hstdev::host_device<managed_view<std::vector<int>>>);
  STATIC_CHECK(std::is_convertible_v<managed_view<int>, host_view<const int>>);
  STATIC_CHECK(std::is_convertible_v<managed_view<int, 2>, device_view<int, 2>>);
  STATIC_CHECK(!std::is_constructible_v<managed_view<int>, host_view<int>>);
  STATIC_CHECK(!std::is_constructible_v<managed_view<int>, device_view<int>>);
  std::vector values{1, 2};
  std::vector sums{0, 0};
  const managed_view both(values.data(), 2);
  hstdev::transform(host_view(sums), plus{}, both, both);
  CHECK(sums == std::vector{2, 4});
}
