// The types whose operations a wrapper of the toolkit calls, and whose sides it therefore has.

#ifndef HSTDEV_DETAIL_TRAIT_WRAPPED_TYPES_HPP
#define HSTDEV_DETAIL_TRAIT_WRAPPED_TYPES_HPP

#include <hstdev/detail/stl.hpp>
#include <hstdev/detail/trait/toolkit_types.hpp>
#include <hstdev/detail/trait/type_arguments.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail::toolkit {

template <class T>
concept wrapper = rule_of<T> == rule::follows_arguments || rule_of<T> == rule::follows_accessor ||
                  rule_of<T> == rule::follows_iterators || rule_of<T> == rule::follows_view;

template <class T>
HSTDEV_HOST_DEVICE constexpr auto wrapped_types() {
  if constexpr (rule_of<T> == rule::follows_arguments) {
    return typename type_arguments<T>::type{};
  } else if constexpr (rule_of<T> == rule::follows_accessor) {
    return type_list<typename T::accessor_type>{};
  } else if constexpr (rule_of<T> == rule::follows_iterators) {
    return type_list<decltype(stl::declval<T>().begin()), decltype(stl::declval<T>().end())>{};
  } else if constexpr (requires { stl::declval<T>().base(); }) {
    return type_list<decltype(stl::declval<T>().base())>{};
  } else if constexpr (requires { typename T::value_type; }) {
    return type_list<typename T::value_type>{};
  } else {
    return type_list<>{};
  }
}

template <class T>
struct is_any_type : stl::true_type {};

template <template <class> class Accepts>
struct argument {
  template <class T>
    requires Accepts<T>::value
  HSTDEV_HOST_DEVICE operator T&() const;
};

template <class T, template <class> class Accepts>
concept made_of_two = stl::is_constructible_v<T, argument<Accepts>, argument<Accepts>>;

// A view's functor shows in no member type of its iterator or sentinel, but their constructors take
// the view or the functor. That gives no type, only an answer to a question about it.
template <class T, template <class> class Accepts>
concept hidden_parts_are =
    rule_of<T> != rule::follows_view || !made_of_two<T, is_any_type> || made_of_two<T, Accepts>;

}  // namespace hstdev::detail::toolkit

#endif  // HSTDEV_DETAIL_TRAIT_WRAPPED_TYPES_HPP
