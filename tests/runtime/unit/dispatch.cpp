// The dispatch macros take every function that one would write by hand.

#include <concepts>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "support/sides.hpp"
#include "support/types.hpp"

using hstdev::hdc;

namespace shapes {

template <class A, class B>
struct duo {
  static constexpr HDC hdc = hstdev::hdc<A, B>;
  A first;
  B second;
};

HSTDEV_DISPATCH((class A, class B, int Factor = 2), (hdc<A, B>),
  int with_commas(const A& a, const B& b) {
    const duo<int, int> d{a.value(), b.value()};
    const int parts[] = {d.first, d.second};
    return Factor * (parts[0] + parts[1]);
  })

HSTDEV_DISPATCH((class... Ts), (hdc<Ts...>),
  auto variadic(const Ts&... xs) { return (0 + ... + xs.value()); })

HSTDEV_DISPATCH((template <class, class> class Pair, class T), (hdc<Pair<T, int>> & hdc<T>),
  auto trailing(const Pair<T, int>& p) -> decltype(p.first.value()) { return p.first.value(); })

HSTDEV_DISPATCH((class T), (hdc<T>),
  [[nodiscard]] static constexpr T factorial(T n) noexcept
    { return n < 2 ? 1 : n * factorial(n - 1); })

HSTDEV_DISPATCH((class T), (hdc<T>),
  int innermost(const T& x) {
    if constexpr (std::is_integral_v<T>) {
      return x;
    } else {
      return innermost(x.value());
    }
  })

HSTDEV_DISPATCH((class T), (hdc<T>), constexpr T factorial_of_next(T n);)
HSTDEV_DISPATCH((class T), (hdc<T>),
  constexpr T factorial_of_next(T n) { return factorial(n + 1); })
static_assert(factorial_of_next(2) == 6);

HSTDEV_DISPATCH((class T), (hdc<T>), int is_odd(const T& x, int n = 3);)
HSTDEV_DISPATCH((class T), (hdc<T>),
  inline int is_even(const T& x, int n) { return n == 0 ? x.value() : is_odd(x, n - 1); })
HSTDEV_DISPATCH((class T), (hdc<T>),
  int is_odd(const T& x, int n) { return n == 0 ? 0 : is_even(x, n - 1); })

HSTDEV_DISPATCH((class A, class B), (hdc<A, B>),
  int operator+(const duo<A, B>& d, int n) { return d.first.value() + n; })

HSTDEV_DISPATCH((class T), (hdc<T>), constexpr int refined(T /*x*/) { return 0; })
HSTDEV_DISPATCH((std::integral T), (hdc<T>), constexpr int refined(T /*x*/) { return 1; })
HSTDEV_DISPATCH((std::signed_integral T), (hdc<T>), constexpr int refined(T /*x*/) { return 2; })

// The macros must not be misled by a namespace of the same name.
namespace nested::hstdev {
HSTDEV_DISPATCH((class T), (::hstdev::hdc<T>), int far_away(const T& x) { return x.value(); })
}  // namespace nested::hstdev

template <class T>
struct counter {
  static constexpr HDC hdc = hstdev::hdc<T>;
  T item;
  int* events;

  HSTDEV_DISPATCH_MEMBER((hdc), (counter(T from, int* log)), : item(from), events(log) {})
  HSTDEV_DISPATCH_MEMBER((hdc), (counter(const counter& other)),
    : item{other.item.value()}, events(other.events) { *events += 1; })
  HSTDEV_DISPATCH_MEMBER((hdc), (counter(counter&& other) noexcept),
    : item{other.item.value()}, events(other.events) { *events += 10; })
  HSTDEV_DISPATCH_MEMBER((hdc), (counter& operator=(const counter& other)), {
    if (this != &other) *events += 100 * other.item.value();
    return *this;
  })
  HSTDEV_DISPATCH_MEMBER((hdc), (~counter()), { *events += 1000 * item.value(); })
  HSTDEV_DISPATCH_MEMBER((hdc), (explicit operator int() const&), { return item.value(); })

  HSTDEV_DISPATCH((class U), (hstdev::hdc<T, U>),
    friend int as_friend(const counter& c, const U& u) { return c.item.value() + u.value(); })
  HSTDEV_DISPATCH((class U), (hstdev::hdc<U>),
    static int as_static(const U& u) { return u.value(); })

  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int outside() const), ;)
  HSTDEV_DISPATCH((class U), (hstdev::hdc<T, U>), int outside_template(const U& u) const;)
};

HSTDEV_DISPATCH_MEMBER((class T)(hstdev::hdc<T>), (int counter<T>::outside() const),
  { return item.value(); })
HSTDEV_DISPATCH((class T)(class U), (hstdev::hdc<T, U>),
  int counter<T>::outside_template(const U& u) const { return item.value() + u.value(); })

// Defaulted members take no macro.
template <class T>
struct interval {
  T low{};
  T high{};
  interval() = default;
  interval(const interval&) = default;
  interval& operator=(const interval&) = default;
  bool operator==(const interval&) const = default;
};

using results = hstdev::hstdev_array<int, 15>;

HSTDEV_DISPATCH((class T), (hdc<T>),
  results use_every_shape() {
    const T one{1};
    const shared_type two{2};
    int events = 0;
    {
      counter<T> original(one, &events);
      counter<T> copy(original);
      const counter<T> moved(static_cast<counter<T>&&>(original));
      copy = moved;
    }
    int ignored = 0;
    const counter<T> c(one, &ignored);
    const interval<int> zero;
    return {with_commas(one, two), with_commas<T, T, 5>(one, one), variadic(one, two, one),
            trailing(duo<T, int>{one, 0}), is_odd(one), duo<T, int>{one, 0} + 6,
            nested::hstdev::far_away(one), events, static_cast<int>(c), as_friend(c, two),
            counter<T>::as_static(two), c.outside(), c.outside_template(two),
            interval<int>(zero) == zero ? 1 : 0, innermost(one)};
  })

constexpr results expected{6, 10, 4, 1, 1, 7, 1, 3111, 1, 3, 2, 1, 3, 1, 1};

struct with_shared_type {
  HSTDEV_HOST_DEVICE results operator()() const { return use_every_shape<shared_type>(); }
};

inline int host_calls = 0;

HSTDEV_DISPATCH((class T), (hdc<T>),
  std::string host_features(const T& x) {
    static std::string log;
    ++host_calls;
    try {
      throw std::runtime_error(std::to_string(x.value()));
    } catch (const std::runtime_error& error) {
      log += error.what();
    }
    return log;
  })

struct which_side {
  HSTDEV_HOST_DEVICE int operator()() const {
    int ran = 0;
    HSTDEV_ON_HOST(const duo<int, int> d{1, 2}; ran += d.first + d.second;)
    HSTDEV_ON_HOST(const char* not_a_launch = R"(" <<<)"; ran += not_a_launch[2] - '<')
    HSTDEV_ON_DEVICE(const duo<int, int> d{10, 20}; __syncthreads(); ran += d.first + d.second;)
    return ran;
  }
};

template <class T, int N>
struct point {
  T items[3];
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int z() const) requires(N >= 3),
    { return items[2].value(); })
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int kind() const) requires(N == 1) || (N == 2),
    { return 1; })
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int kind() const) requires(N > 2), ;)
};

HSTDEV_DISPATCH_MEMBER((class T, int N)(hstdev::hdc<T>),
                       (int point<T, N>::kind() const) requires(N > 2), { return 2; })

template <class T>
concept has_z = requires(T x) { x.z(); };

template <class T>
struct owner {
  static constexpr HDC hdc = hstdev::hdc<T>;
  T* item = nullptr;
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (~owner()), { delete item; })
};

struct list {
  static constexpr HDC hdc = HDC::HstDev;
  int* ends = nullptr;
  owner<list> next;
  HSTDEV_HOST_DEVICE ~list() { ++*ends; }
};

struct with_class_shapes {
  HSTDEV_HOST_DEVICE hstdev::hstdev_array<int, 4> operator()() const {
    int ends = 0;
    {
      list head{&ends, {}};
      head.next.item = new list{&ends, {}};
    }
    const point<shared_type, 3> corner{{{0}, {0}, {7}}};
    return {corner.z(), corner.kind(), point<shared_type, 2>{}.kind(), ends};
  }
};

}  // namespace shapes

TEMPLATE_LIST_TEST_CASE("every shape of function works for a shared type", "", sides) {
  TestType::require();
  CHECK(TestType::template run<shapes::with_shared_type>() == shapes::expected);
}

TEST_CASE("every shape of function works for a host-only type") {
  CHECK(shapes::use_every_shape<host_type>() == shapes::expected);
  CHECK(shapes::use_every_shape<untagged_type>() == shapes::expected);
}

#ifdef __CUDACC__
__global__ void shapes_kernel(shapes::results* out) {
  *out = shapes::use_every_shape<device_type>();
}

TEST_CASE("every shape of function works for a device-only type") {
  require_gpu();
  CHECK(result_of(shapes_kernel) == shapes::expected);
}
#else
TEST_CASE("a plain compiler runs device-only code on the CPU") {
  CHECK(shapes::use_every_shape<device_type>() == shapes::expected);
}
#endif

TEST_CASE("specifiers and constraints keep their meaning") {
  STATIC_CHECK(shapes::factorial(5) == 120);
  STATIC_CHECK(noexcept(shapes::factorial(5)));
  STATIC_CHECK(shapes::refined(1.0) == 0);
  STATIC_CHECK(shapes::refined(1U) == 1);
  STATIC_CHECK(shapes::refined(1) == 2);
  STATIC_CHECK(std::is_trivially_copyable_v<shapes::interval<int>>);
  STATIC_CHECK(std::is_nothrow_move_constructible_v<shapes::counter<host_type>>);
}

TEMPLATE_LIST_TEST_CASE("a member is constrained and a class holds itself", "", sides) {
  STATIC_CHECK(shapes::has_z<shapes::point<host_type, 3>>);
  STATIC_CHECK(!shapes::has_z<shapes::point<host_type, 2>>);
  TestType::require();
  CHECK(TestType::template run<shapes::with_class_shapes>() == hstdev::hstdev_array{7, 2, 1, 2});
}

TEST_CASE("the host overload may hold what only host code can") {
  CHECK(shapes::host_features(host_type{4}) == "4");
  CHECK(shapes::host_features(host_type{2}) == "42");
  CHECK(shapes::host_calls == 2);
}

TEMPLATE_LIST_TEST_CASE("statements run only on their own side", "", sides) {
  TestType::require();
  CHECK(TestType::template run<shapes::which_side>() == (std::is_same_v<TestType, cpu> ? 3 : 30));
}
