/// @file
/// Macros that write a function once and let its argument types pick its execution space.

#ifndef HSTDEV_DISPATCH_HPP
#define HSTDEV_DISPATCH_HPP

#include <hstdev/detail/preprocessor.hpp>
#include <hstdev/detail/text.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

/// @addtogroup functions
/// @{

/// Writes a function template as three overloads, `__host__`, `__device__` and
/// `__host__ __device__`, of which the hstdev::HDC expression `sides` enables one.
/// ```cpp
/// HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
///   void fill_ones(C& c) { for (auto& x : c) x = 1; })
/// ```
/// The first two arguments stand in parentheses. The function after them may hold any commas, and
/// may be a declaration that ends in `;`. To define a member template outside its class template,
/// give both parameter lists as the first argument: `(class T)(class U)`.
#define HSTDEV_DISPATCH(template_parameters, sides, ...)                            \
  HSTDEV_DETAIL_IF_BOTH_WRAPPED(template_parameters, sides, HSTDEV_DETAIL_DISPATCH) \
  (template_parameters, sides, __VA_ARGS__)

/// The same for a member of a class template that cannot be a template itself: a copy or move
/// operation, the destructor, an operator. After the declarator come the initialisers and body.
/// ```cpp
/// HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (box(const box& other)),
///   : item_(new T(*other.item_)) {})
/// HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (~box()), { delete item_; })
/// ```
/// To define the member outside its class, put the class's template parameters before the
/// expression: `(class T)(hstdev::hdc<T>)`.
#define HSTDEV_DISPATCH_MEMBER(sides, declarator, ...)                            \
  HSTDEV_DETAIL_IF_BOTH_WRAPPED(sides, declarator, HSTDEV_DETAIL_DISPATCH_MEMBER) \
  (sides, declarator, __VA_ARGS__)

/// @}

namespace hstdev::detail {

// Named concepts, because only those take part in ordering overloads by their other constraints.
template <class Sides>
concept all_run_on_host_only = Sides::value == HDC::Hst;

template <class Sides>
concept all_run_on_device_only = Sides::value == HDC::Dev;

template <class Sides>
concept all_run_on_both_sides = Sides::value == HDC::HstDev;

}  // namespace hstdev::detail

// clang-format off
#define HSTDEV_DETAIL_IF_BOTH_WRAPPED(first, second, macro)                                      \
  HSTDEV_DETAIL_IF_WRAPPED(first,                                                                \
    HSTDEV_DETAIL_IF_WRAPPED(second, macro, HSTDEV_DETAIL_NOT_WRAPPED), HSTDEV_DETAIL_NOT_WRAPPED)

#define HSTDEV_DETAIL_NOT_WRAPPED(...)                                                           \
  static_assert(false, "hstdev: put each of the first two arguments of HSTDEV_DISPATCH or "      \
                       "HSTDEV_DISPATCH_MEMBER in its own parentheses");

// A first argument is `(own)` or `(enclosing class's parameters)(own)`. OUTER gives the class's
// template head, if any, and OWN gives `(own)`.
#define HSTDEV_DETAIL_OUTER(groups)                                                              \
  HSTDEV_DETAIL_IF_WRAPPED(HSTDEV_DETAIL_DROP groups, HSTDEV_DETAIL_HEAD, HSTDEV_DETAIL_DROP) groups
#define HSTDEV_DETAIL_HEAD(...) template <__VA_ARGS__> HSTDEV_DETAIL_DROP
#define HSTDEV_DETAIL_OWN(groups)                                                                \
  HSTDEV_DETAIL_IF_WRAPPED(HSTDEV_DETAIL_DROP groups, HSTDEV_DETAIL_DROP, ) groups

#define HSTDEV_DETAIL_DISPATCH(parameters, sides, ...)                                           \
  HSTDEV_DETAIL_OVERLOADS(HSTDEV_DETAIL_TEMPLATE_OVERLOAD, (HSTDEV_DETAIL_OUTER(parameters)),    \
                          sides, HSTDEV_DETAIL_OWN(parameters), (__VA_ARGS__))

// nvcc (13.0) leaves members uninitialised on the device if a constructor is defaulted three times.
#define HSTDEV_DETAIL_DISPATCH_MEMBER(sides, declarator, ...)                                    \
  static_assert(!::hstdev::detail::spells_defaulted(#__VA_ARGS__),                               \
                "hstdev: a defaulted member follows its callers; write it without any macro");   \
  HSTDEV_DETAIL_OVERLOADS(HSTDEV_DETAIL_MEMBER_OVERLOAD, (HSTDEV_DETAIL_OUTER(sides)),           \
                          HSTDEV_DETAIL_OWN(sides), declarator, (__VA_ARGS__))

// The overload for both sides comes first, so that the others see it when they recurse into an int.
#define HSTDEV_DETAIL_OVERLOADS(overload, outer, sides, head, rest)                              \
  HSTDEV_DETAIL_SPACE_ERRORS_BEGIN                                                               \
  overload(HSTDEV_HOST_DEVICE, all_run_on_both_sides, outer, sides, head, rest)                  \
  HSTDEV_DETAIL_SPACE_ERRORS_END                                                                 \
  overload(HSTDEV_DETAIL_DEVICE_OVERLOAD, all_run_on_device_only, outer, sides, head, rest)      \
  HSTDEV_DETAIL_IF_HOST_EXISTS(                                                                  \
    overload(HSTDEV_DETAIL_HOST_OVERLOAD, all_run_on_host_only, outer, sides, head, rest))

#define HSTDEV_DETAIL_TEMPLATE_OVERLOAD(tags, constraint, outer, sides, parameters, function)    \
  HSTDEV_DETAIL_UNWRAP outer                                                                     \
  template <HSTDEV_DETAIL_UNWRAP parameters>                                                     \
    requires(::hstdev::detail::constraint<                                                       \
             HSTDEV_DETAIL_SUBSUMABLE(::hstdev::detail::some_side<sides>)>)                      \
  tags HSTDEV_DETAIL_UNWRAP function

#define HSTDEV_DETAIL_MEMBER_OVERLOAD(tags, constraint, outer, sides, declarator, rest)          \
  HSTDEV_DETAIL_UNWRAP outer                                                                     \
  tags HSTDEV_DETAIL_UNWRAP declarator                                                           \
    requires(::hstdev::detail::constraint<::hstdev::detail::some_side<sides>>)                   \
  HSTDEV_DETAIL_UNWRAP rest
// clang-format on

#endif  // HSTDEV_DISPATCH_HPP
