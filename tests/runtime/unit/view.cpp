// What the views offer beyond mdspan.

#include <hstdev/hstdev.hpp>

#include <array>
#include <list>
#include <span>
#include <vector>

#include "support/sides.hpp"
#include "support/types.hpp"

using hstdev::device_view;
using hstdev::host_view;

namespace views {

struct copy_and_size {
  HSTDEV_HOST_DEVICE std::size_t operator()() const {
    int* nowhere = nullptr;
    const host_view<const int, 2> on_host = host_view<int, 2>(nowhere, 2, 3);
    const device_view<const int> on_device = device_view<int>(nowhere, 40);
    return on_host.size() + on_device.extent(0);
  }
};

template <class View>
HSTDEV_HOST_DEVICE std::size_t size_after_fill_and_swap() {
  hstdev::hstdev_array<View, 2> full{};
  hstdev::hstdev_array<View, 2> empty{};
  full.fill(View(nullptr, 3));
  swap(full, empty);
  return empty[1].size() + 10 * full[1].size();
}

struct fill_and_swap {
  HSTDEV_HOST_DEVICE std::size_t operator()() const {
    return size_after_fill_and_swap<host_view<int>>() +
           size_after_fill_and_swap<device_view<int>>();
  }
};

constexpr int read_in_constant_evaluation() {
  int values[] = {1, 2};
  return device_view(values, 2)(1) + host_view(values, 2)(0);
}

}  // namespace views

TEST_CASE("the accessor alone decides a view's side") {
  STATIC_CHECK(hstdev::host_only<host_view<device_type>>);
  STATIC_CHECK(hstdev::device_only<device_view<untagged_type, 3>>);
  using slice = cuda::std::mdspan<int, cuda::std::dextents<std::size_t, 1>, cuda::std::layout_right,
                                  device_view<int>::accessor_type>;
  STATIC_CHECK(hstdev::device_only<slice>);
  STATIC_CHECK(std::is_convertible_v<slice, device_view<int>>);
  STATIC_CHECK(std::is_trivially_copyable_v<device_view<int, 2>>);
}

TEST_CASE("a view changes neither its side nor from const") {
  STATIC_CHECK(!std::is_constructible_v<device_view<int>, host_view<int>>);
  STATIC_CHECK(!std::is_constructible_v<host_view<int>, device_view<int>>);
  STATIC_CHECK(!std::is_constructible_v<host_view<int>, host_view<const int>>);
  STATIC_CHECK(!std::is_constructible_v<device_view<int>, std::vector<int>&>);
}

TEST_CASE("a host_view is made from a contiguous range") {
  std::vector<int> vector{1, 2, 3};
  const std::array<int, 2> array{4, 5};
  int built_in[] = {6};
  const host_view view(vector);
  view(2) = 9;
  CHECK(vector.back() == 9);
  CHECK(host_view(array)(1) == 5);
  CHECK(host_view(built_in).size() == 1);
  CHECK(host_view(std::span(vector).last(2))(0) == 2);
  CHECK(host_view<int, 1, cuda::std::layout_stride>(vector).stride(0) == 1);
  STATIC_CHECK(std::is_same_v<decltype(host_view(array)), host_view<const int>>);
  STATIC_CHECK(!std::is_constructible_v<host_view<int>, std::vector<int>>);
  STATIC_CHECK(!std::is_constructible_v<host_view<int>, std::list<int>&>);
  STATIC_CHECK(!std::is_constructible_v<host_view<int, 2>, std::vector<int>&>);
}

TEST_CASE("a view is row-major unless a layout is given") {
  int values[] = {0, 1, 2, 3, 4, 5};
  CHECK(host_view(values, 2, 3)(1, 0) == 3);
  CHECK(host_view<int, 2, cuda::std::layout_left>(values, 2, 3)(1, 0) == 1);
  STATIC_CHECK(views::read_in_constant_evaluation() == 3);
}

TEMPLATE_LIST_TEST_CASE("views are copied and sized on either side", "", sides) {
  TestType::require();
  CHECK(TestType::template run<views::copy_and_size>() == 46);
}

TEMPLATE_LIST_TEST_CASE("arrays of views are filled and swapped on either side", "", sides) {
  TestType::require();
  CHECK(TestType::template run<views::fill_and_swap>() == 6);
}

TEST_CASE("with libcu++ at hand hstdev_array has its tuple protocol") {
  using pair = hstdev::hstdev_array<char, 2>;
  STATIC_CHECK(cuda::std::tuple_size_v<const pair> == 2);
  STATIC_CHECK(std::is_same_v<cuda::std::tuple_element_t<1, const pair>, const char>);
}
