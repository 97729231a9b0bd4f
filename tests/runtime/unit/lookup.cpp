// What a call without `hstdev::` finds through the namespaces of its arguments.

#include <hstdev/hstdev.hpp>

#include <algorithm>
#include <array>
#include <cuda/std/functional>
#include <functional>
#include <memory>
#include <vector>

#include "support/sides.hpp"

struct first_of {
  static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;
  template <class Range>
  HSTDEV_HOST_DEVICE int operator()(const Range& range) const {
    return *range.begin();
  }
};

namespace lookup {

using point = hstdev::hstdev_array<int, 2>;
using view = hstdev::host_view<int>;

// A user's functions. Each needs a conversion, so that any template of ours would match better.
struct motion {};
struct rotation : motion {};
inline int transform(const motion& /*by*/, const point& p) { return p[1]; }
inline int transform(const motion& /*by*/, hstdev::host_view<const int> v) { return v(1); }

template <class F, class... Args>
int invoke(F&& /*f*/, Args&&... /*args*/) {
  return 3;
}

template <class Out, class F, class... In>
  requires std::is_same_v<F, rotation>
int transform(const Out& /*out*/, F /*f*/, const In&... /*in*/) {
  return 3;
}

// That function takes anything.
template <class... Args>
concept finds_detail = requires(Args... args) { tag_callable<hstdev::HDC::Hst>(args...); };

}  // namespace lookup

TEST_CASE("an invoke that the caller has named is not ambiguous with ours") {
  std::vector<int> storage{4, 5};
  const lookup::view values(storage);
  const lookup::point point{6, 7};
  const auto tagged = hstdev::with_hdc<hstdev::HDC::Hst>([](int x) { return x; });
  {
    using std::invoke;
    CHECK(invoke(first_of{}, values) == 4);
    CHECK(invoke(first_of{}, point) == 6);
    CHECK(invoke(&lookup::point::size, point) == 2);
    CHECK(invoke(tagged, point[1]) == 7);
  }
  {
    using cuda::std::invoke;
    CHECK(invoke(first_of{}, values) == 4);
    CHECK(invoke(first_of{}, point) == 6);
  }
  // Here the vector's namespace brings the one, and its element's the other.
  CHECK(invoke([](const auto& points) { return points[0][1]; }, std::vector{point}) == 7);
}

TEST_CASE("a to_array that the caller has named wins over ours") {
  lookup::point points[] = {{1, 2}};
  STATIC_CHECK(std::is_same_v<decltype(to_array(points)), hstdev::hstdev_array<lookup::point, 1>>);
  using std::to_array;
  STATIC_CHECK(std::is_same_v<decltype(to_array(points)), std::array<lookup::point, 1>>);
  using moved = decltype(to_array(std::declval<lookup::point[1]>()));
  STATIC_CHECK(std::is_same_v<moved, std::array<lookup::point, 1>>);
  CHECK(to_array(points) == std::array{lookup::point{1, 2}});
}

TEST_CASE("a function of the caller's wins over ours") {
  std::vector<int> storage{4, 5};
  lookup::view values(storage);
  using lookup::invoke;
  using lookup::transform;
  CHECK(invoke([](lookup::point p) { return p[0]; }, lookup::point{1, 2}) == 3);
  CHECK(transform(lookup::rotation{}, lookup::point{1, 2}) == 2);
  CHECK(transform(lookup::rotation{}, values) == 5);
  CHECK(transform(values, lookup::rotation{}, values) == 3);
}

TEST_CASE("where nothing else fits, a call finds ours through its arguments") {
  std::vector<int> storage{4, 5};
  const lookup::view values(storage);
  transform(values, [factor = std::make_unique<int>(2)](int x) { return *factor * x; }, values);
  {
    using namespace hstdev;
    transform(values, std::plus{}, values, values);
  }
  CHECK(storage == std::vector{16, 20});
  lookup::point a{1, 2};
  lookup::point b{3, 4};
  swap(a, b);
#if __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 9
  using std::get;  // these lose the <1> of any call unless they see a template of that name
#endif
  CHECK(get<1>(a) == 4);
  CHECK(invoke(first_of{}, a) == 3);
}

TEST_CASE("no argument finds a function of hstdev::detail") {
  STATIC_CHECK_FALSE(lookup::finds_detail<lookup::view>);
  STATIC_CHECK_FALSE(lookup::finds_detail<lookup::view::accessor_type>);
  STATIC_CHECK_FALSE(lookup::finds_detail<decltype(lookup::view().begin())>);
  STATIC_CHECK_FALSE(lookup::finds_detail<lookup::point::reverse_iterator>);
  STATIC_CHECK_FALSE(
      lookup::finds_detail<decltype(hstdev::with_hdc<hstdev::HDC::Hst>(first_of{}))>);
  STATIC_CHECK(lookup::finds_detail<hstdev::detail::host_side>);
}
