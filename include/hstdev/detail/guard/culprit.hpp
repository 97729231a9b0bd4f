// Which part of a type keeps it out of device code, and why.

#ifndef HSTDEV_DETAIL_GUARD_CULPRIT_HPP
#define HSTDEV_DETAIL_GUARD_CULPRIT_HPP

#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail {

// nvcc itself keeps a host's lambda out of device code, so one that is there may pass. But not
// where dispatch has taken it for host-only: in `guarded`, and inside a tagged class.
enum class lambdas : unsigned char { pass, fail };

template <class T, lambdas Lambdas>
HSTDEV_HOST_DEVICE constexpr auto find_culprit();

// The innermost host-only type in T, or void.
template <class T, lambdas Lambdas = lambdas::pass>
using culprit = typename decltype(find_culprit<stl::remove_cvref_t<T>, Lambdas>())::type;

template <lambdas Lambdas>
struct culprit_search {
  template <class T>
  struct finds_none : stl::is_void<culprit<T, Lambdas>> {};
};

template <class Fallback, lambdas Lambdas, class Whole>
HSTDEV_HOST_DEVICE constexpr auto first_culprit(type_list<> /*parts*/) {
  return stl::type_identity<Fallback>{};
}

template <class Fallback, lambdas Lambdas, class Whole, class First, class... Rest>
HSTDEV_HOST_DEVICE constexpr auto first_culprit(type_list<First, Rest...> /*parts*/) {
  if constexpr (includes_device(hdc_of_part<Whole, stl::remove_cvref_t<First>>())) {
    return first_culprit<Fallback, Lambdas, Whole>(type_list<Rest...>{});
  } else if constexpr (stl::is_void_v<culprit<First, Lambdas>>) {
    return first_culprit<Fallback, Lambdas, Whole>(type_list<Rest...>{});
  } else {
    return stl::type_identity<culprit<First, Lambdas>>{};
  }
}

template <class T, lambdas Lambdas>
HSTDEV_HOST_DEVICE constexpr auto find_culprit() {
  if constexpr (runs_on_device<T>) {
    return stl::type_identity<void>{};
  } else if constexpr (has_hdc_of<T> || has_tag<T>) {
    // Host-only is the default, so such a tag most likely follows an argument. A view's does not.
    constexpr bool is_view = requires { typename T::data_handle_type; };
    using suspects = stl::conditional_t<is_view, type_list<>, typename type_arguments<T>::type>;
    return first_culprit<T, lambdas::fail, T>(suspects{});
  } else if constexpr (stl::is_array_v<T>) {
    return stl::type_identity<culprit<stl::remove_extent_t<T>, Lambdas>>{};
  } else if constexpr (stl::is_pointer_v<T> && !stl::is_function_v<stl::remove_pointer_t<T>>) {
    return stl::type_identity<culprit<stl::remove_pointer_t<T>, Lambdas>>{};
  } else if constexpr (!stl::is_class_v<T>) {
    return stl::type_identity<T>{};
  } else if constexpr (is_plain_lambda<T>()) {
    return stl::type_identity<stl::conditional_t<Lambdas == lambdas::pass, void, T>>{};
  } else if constexpr (toolkit::wrapper<T>) {
    constexpr bool hides_none =
        toolkit::hidden_parts_are<T, culprit_search<Lambdas>::template finds_none>;
    using fallback = stl::conditional_t<hides_none, void, T>;
    return first_culprit<fallback, Lambdas, T>(toolkit::wrapped_types<T>());
  } else {
    return stl::type_identity<T>{};
  }
}

// As hdc, but with a plain lambda for both sides.
template <class T>
inline constexpr HDC guarded_hdc = sides_from(runs_on_host<T>, stl::is_void_v<culprit<T>>);

enum class cause : unsigned char {
  no_tag,
  not_a_tag,
  hidden_tag,
  stated,
  library,
  function,
  lambda,
};

struct with_member_hdc {
  int hdc;
};

template <class T>
struct beside_member_hdc : with_member_hdc, T {};

// A member that is private, or in two bases, shows only by making another one ambiguous. clang
// refuses some classes as a base, and any compiler may if the destructor is virtual.
template <class T>
concept hides_member_hdc = !HSTDEV_DETAIL_CHECKS_WHEN_EMITTED && stl::is_class_v<T> &&
                           !stl::is_final_v<T> && !stl::has_virtual_destructor_v<T> &&
                           !requires { T::hdc; } && !requires { &beside_member_hdc<T>::hdc; };

template <class T>
HSTDEV_HOST_DEVICE constexpr cause why_host_only() {
  if constexpr (has_hdc_of<T> || has_tag<T>) {
    return cause::stated;
  } else if constexpr (!stl::is_class_v<T> && !stl::is_union_v<T>) {
    return cause::function;
  } else if constexpr (is_plain_lambda<T>()) {
    return cause::lambda;
  } else if constexpr (toolkit::rule_of<T> == toolkit::rule::host) {
    return cause::library;
  } else if constexpr (requires { typename stl::type_identity<decltype(T::hdc)>; }) {
    return cause::not_a_tag;
  } else {
    return hides_member_hdc<T> ? cause::hidden_tag : cause::no_tag;
  }
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_GUARD_CULPRIT_HPP
