// What hstdev_array asks of its elements, and on which side.

#include <compare>
#include <memory>
#include <string>

#include "support/sides.hpp"
#include "support/types.hpp"

using hstdev::hstdev_array;

namespace elements {

struct own_swap {
  int swaps = 0;
  friend void swap(own_swap& a, own_swap& /*b*/) noexcept { ++a.swaps; }
};

struct version {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  auto operator<=>(const version&) const = default;
};

struct counts_less {
  static constexpr HDC hdc = HDC::HstDev;
  int* calls;
  HSTDEV_HOST_DEVICE bool operator<(const counts_less& /*other*/) const { return ++*calls < 0; }
};

struct counts_three_way {
  int* calls;
  std::strong_ordering operator<=>(const counts_three_way& /*other*/) const {
    ++*calls;
    return std::strong_ordering::equal;
  }
};

template <class T>
using cube = hstdev_array<hstdev_array<hstdev_array<T, 1>, 1>, 2>;

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int calls_to_compare() {
    int calls = 0;
    cube<T> equal{};
    equal[0][0][0].calls = equal[1][0][0].calls = &calls;
    const cube<T> other = equal;
    return equal <= other ? calls : -1;
  })

struct count_less {
  HSTDEV_HOST_DEVICE int operator()() const { return calls_to_compare<counts_less>(); }
};

// A pointer has the sides of its element, but copying it runs none of the element's code.
template <class T>
HSTDEV_HOST_DEVICE int moved_pointers_to() {
  T object{};
  hstdev_array<T*, 2> full{};
  hstdev_array<T*, 2> empty = hstdev::to_array<T*>({nullptr, nullptr});
  full.fill(&object);
  swap(full, empty);
  return int{empty[1] == &object} + int{full[1] == nullptr};
}

struct move_pointers {
  HSTDEV_HOST_DEVICE int operator()() const {
    return moved_pointers_to<host_type>() + moved_pointers_to<device_type>();
  }
};

struct make_arrays {
  HSTDEV_HOST_DEVICE hstdev_array<int, 2> operator()() const {
    const shared_type items[] = {{1}, {2}};
    return {hstdev::to_array(items)[1].value(), hstdev::to_array({3, 4}).front()};
  }
};

}  // namespace elements

TEST_CASE("hstdev_array holds host-only and move-only elements") {
  hstdev_array<std::string, 2> words;
  words.fill("word");
  CHECK(words == hstdev_array<std::string, 2>{"word", "word"});
  CHECK(words < hstdev_array<std::string, 2>{"word", "words"});

  hstdev_array<std::unique_ptr<int>, 1> full{std::make_unique<int>(3)};
  hstdev_array<std::unique_ptr<int>, 1> empty{};
  swap(full, empty);
  const std::unique_ptr<int> moved_out = hstdev::get<0>(std::move(empty));
  CHECK(*moved_out == 3);
}

TEST_CASE("swap is the element's own and exists only if that does") {
  hstdev_array<elements::own_swap[2], 1> a{};
  hstdev_array<elements::own_swap[2], 1> b{};
  a.swap(b);
  CHECK(a[0][1].swaps == 1);
  STATIC_CHECK(!std::is_swappable_v<hstdev_array<const int, 1>>);
  STATIC_CHECK(std::is_swappable_v<hstdev_array<const int, 0>>);
}

TEMPLATE_LIST_TEST_CASE("pointers to one-sided types are filled and swapped", "", sides) {
  TestType::require();
  CHECK(TestType::template run<elements::move_pointers>() == 4);
}

TEMPLATE_LIST_TEST_CASE("to_array copies its elements", "", sides) {
  TestType::require();
  CHECK(TestType::template run<elements::make_arrays>() == hstdev_array{2, 3});
}

TEST_CASE("to_array moves the elements of a temporary") {
  CHECK(*hstdev::to_array({std::make_unique<int>(3)})[0] == 3);
  STATIC_CHECK(std::is_same_v<decltype(hstdev::to_array("ab")), hstdev_array<char, 3>>);
  STATIC_CHECK(hstdev::to_array<long>({1, 2})[1] == 2);
}

TEMPLATE_LIST_TEST_CASE("nested arrays ask each pair of elements once each way", "", sides) {
  TestType::require();
  CHECK(TestType::template run<elements::count_less>() == 4);
}

TEST_CASE("nested arrays call an element's three-way comparison once") {
  CHECK(elements::calls_to_compare<elements::counts_three_way>() == 2);
}

TEST_CASE("the host compares elements that have only a defaulted three-way comparison") {
  const hstdev_array<elements::version, 2> old{{{1}, {2}}};
  const hstdev_array<elements::version, 2> recent{{{1}, {3}}};
  CHECK((old < recent && recent >= old && old != recent));
  CHECK(std::is_gt(recent <=> old));
}
