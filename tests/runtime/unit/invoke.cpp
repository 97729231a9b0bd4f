// invoke takes what std::invoke takes, and plain lambdas wherever they are written.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/sides.hpp"
#include "support/types.hpp"

namespace invoked {

using hstdev::invoke;
using digits = hstdev::hstdev_array<int, 4>;

HSTDEV_DISPATCH((class C, class Less), (hstdev::hdc<C>),
  void sort(C& c, Less&& less) {
    for (std::size_t i = 1; i < c.size(); ++i) {
      for (std::size_t j = i; j > 0 && hstdev::invoke(less, c[j], c[j - 1]); --j) {
        const auto kept = c[j];
        c[j] = c[j - 1];
        c[j - 1] = kept;
      }
    }
  })

HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  void sort_down(C& c) { invoked::sort(c, [](const auto& a, const auto& b) { return b < a; }); })

struct sort_in_shared_code {
  HSTDEV_HOST_DEVICE hstdev::hstdev_array<digits, 2> operator()() const {
    digits down{2, 9, 1, 4};
    digits near_five = down;
    sort_down(down);
    const int five = down[1] + 1;
    sort(near_five,
         [&](int a, int b) { return (a - five) * (a - five) < (b - five) * (b - five); });
    return {{down, near_five}};
  }
};

struct overloaded {
  static constexpr HDC hdc = HDC::HstDev;
  HSTDEV_HOST_DEVICE int operator()(int& /*x*/) & noexcept { return 1; }
  HSTDEV_HOST_DEVICE int operator()(int&& /*x*/) const& { return 2; }
  HSTDEV_HOST_DEVICE int operator()(int& /*x*/) && { return 3; }
};

struct dispatched_on_argument {
  static constexpr HDC hdc = HDC::HstDev;
  HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
    int operator()(const T& x) const { return x.value(); })
};

struct heir : shared_type {};

struct every_callable_for_both {
  HSTDEV_HOST_DEVICE hstdev::hstdev_array<int, 7> operator()() const {
    overloaded f;
    int n = 0;
    heir object{{4}};
    invoke(&shared_type::number, &object) += 1;
    return {invoke(f, n),
            invoke(f, 0),
            invoke(overloaded{}, n),
            invoke(&shared_type::number, object),
            invoke(dispatched_on_argument{}, object),
            invoke([n]() mutable { return n += 6; }),
            invoke(hstdev::with_hdc<HDC::HstDev>(f), n)};
  }
};

inline int length(std::string text) { return static_cast<int>(text.append("!").size()) - 1; }

template <class F, class... Args>
constexpr bool is_callable = requires(F&& f, Args&&... args) {
  hstdev::invoke(std::forward<F>(f), std::forward<Args>(args)...);
};

template <class F, class... Args>
constexpr bool is_as_std() {
  if constexpr (std::is_invocable_v<F, Args...>) {
    return std::is_same_v<decltype(hstdev::invoke(std::declval<F>(), std::declval<Args>()...)),
                          std::invoke_result_t<F, Args...>> &&
           noexcept(hstdev::invoke(std::declval<F>(), std::declval<Args>()...)) ==
               std::is_nothrow_invocable_v<F, Args...>;
  } else {
    return !is_callable<F, Args...>;
  }
}

template <class F, class T>
constexpr bool is_as_std_on_objects =
    is_as_std<F, T>() && is_as_std<F, T&>() && is_as_std<F, const T&>() && is_as_std<F, T*>() &&
    is_as_std<F, const T*&>() && is_as_std<F, std::reference_wrapper<T>>() &&
    is_as_std<F, std::reference_wrapper<const T>&>() && is_as_std<F, std::unique_ptr<T>&>() &&
    is_as_std<F, T&, int>() && is_as_std<F, int>() && is_as_std<F>();

}  // namespace invoked

TEMPLATE_LIST_TEST_CASE("one sort takes the lambdas of shared code", "", sides) {
  TestType::require();
  const auto [down, near_five] = TestType::template run<invoked::sort_in_shared_code>();
  CHECK(down == invoked::digits{9, 4, 2, 1});
  CHECK(near_five == invoked::digits{4, 2, 9, 1});
}

TEST_CASE("the same sort takes a lambda that calls host code") {
  std::vector<std::string> words{"10", "9", "100"};
  invoked::sort(words, [](const auto& a, const auto& b) { return std::stoi(a) < std::stoi(b); });
  CHECK(words == std::vector<std::string>{"9", "10", "100"});
  invoked::sort_down(words);
  CHECK(words == std::vector<std::string>{"9", "100", "10"});
}

#ifdef __CUDACC__
__global__ void sort_kernel(invoked::digits* out) {
  *out = {2, 7, 1, 4};
  invoked::sort(*out, [](int a, int b) {
    return __popc(static_cast<unsigned>(a)) > __popc(static_cast<unsigned>(b));
  });
  (*out)[3] = hstdev::invoke(invoked::dispatched_on_argument{}, device_type{5});
}

TEST_CASE("the same sort takes a lambda that calls device code") {
  require_gpu();
  CHECK(result_of(sort_kernel) == invoked::digits{7, 2, 1, 5});
}
#endif

TEMPLATE_LIST_TEST_CASE("invoke forwards to functors and reads data members", "", sides) {
  TestType::require();
  CHECK(TestType::template run<invoked::every_callable_for_both>() ==
        hstdev::hstdev_array{1, 2, 3, 5, 5, 6, 1});
}

TEST_CASE("invoke takes functions and members and host-only objects on the host") {
  const auto owner = std::make_unique<untagged_type>(untagged_type{3});
  CHECK(hstdev::invoke(invoked::length, "four") == 4);
  CHECK(hstdev::invoke(&invoked::length, std::string("four")) == 4);
  CHECK(hstdev::invoke(&untagged_type::value, owner) == 3);
  CHECK(hstdev::invoke(&untagged_type::value, std::cref(*owner)) == 3);
  CHECK(&hstdev::invoke(&untagged_type::number, std::ref(*owner)) == &owner->number);
  CHECK(hstdev::invoke(std::function(invoked::length), "") == 0);
  CHECK(hstdev::invoke(invoked::dispatched_on_argument{}, *owner) == 3);
  CHECK(hstdev::invoke([](std::string text) { return text += 'b'; }, std::string("a")) == "ab");
  CHECK(*hstdev::invoke([](std::unique_ptr<int> p) { return p; }, std::make_unique<int>(2)) == 2);
  STATIC_CHECK(hstdev::invoke([](int x) { return 2 * x; }, 4) == 8);
}

TEST_CASE("invoke has the result type and the noexcept of std::invoke") {
  using invoked::is_as_std_on_objects;
  STATIC_CHECK(is_as_std_on_objects<int shared_type::*, invoked::heir>);
  STATIC_CHECK(is_as_std_on_objects<int (shared_type::*)() const, invoked::heir>);
  STATIC_CHECK(is_as_std_on_objects<int (host_type::*)(int) & noexcept, host_type>);
  STATIC_CHECK(is_as_std_on_objects<void (host_type::*)() &&, host_type>);
  STATIC_CHECK(is_as_std_on_objects<invoked::overloaded&, int>);
  STATIC_CHECK(is_as_std_on_objects<const invoked::overloaded, int>);
  STATIC_CHECK(is_as_std_on_objects<int& (*)(int&) noexcept, int>);
}
