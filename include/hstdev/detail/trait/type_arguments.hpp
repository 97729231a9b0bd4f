// The types among a class template's arguments.

#ifndef HSTDEV_DETAIL_TRAIT_TYPE_ARGUMENTS_HPP
#define HSTDEV_DETAIL_TRAIT_TYPE_ARGUMENTS_HPP

namespace hstdev::detail {

template <class... Ts>
struct type_list {};

template <class T>
struct type_arguments {
  using type = type_list<>;
};

// No parameter takes both types and values, so each mix that the toolkit has is spelled out.

template <template <class...> class Template, class... Ts>
struct type_arguments<Template<Ts...>> {
  using type = type_list<Ts...>;
};

// array, span, atomic
template <template <class, auto, auto...> class Template, class T, auto First, auto... Rest>
struct type_arguments<Template<T, First, Rest...>> {
  using type = type_list<T>;
};

// barrier
template <template <auto, class> class Template, auto Value, class T>
struct type_arguments<Template<Value, T>> {
  using type = type_list<T>;
};

// xor_combine_engine
template <template <class, auto, class, auto> class Template, class T, auto A, class U, auto B>
struct type_arguments<Template<T, A, U, B>> {
  using type = type_list<T, U>;
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRAIT_TYPE_ARGUMENTS_HPP
