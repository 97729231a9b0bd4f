// What the dispatch macros expand to: three overloads, each with its annotation and constraint.

#ifndef HSTDEV_DETAIL_DISPATCH_OVERLOADS_HPP
#define HSTDEV_DETAIL_DISPATCH_OVERLOADS_HPP

#include <hstdev/detail/error_attribute.hpp>
#include <hstdev/detail/preprocessor.hpp>
#include <hstdev/detail/text.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

// The macros name this namespace without a leading `::`, so it has a name that nothing hides. clang
// (17 and later) mangles that `::` and nvcc drops it, which would give a .cpp and a .cu file each
// their own copy of a dispatched function, and of its static variables.
namespace hstdev_detail {

// Named concepts, because only those take part in ordering overloads by their other constraints.
template <class Sides>
concept all_run_on_host_only = Sides::value == hstdev::HDC::Hst;

template <class Sides>
concept all_run_on_device_only = Sides::value == hstdev::HDC::Dev;

template <class Sides>
concept all_run_on_both_sides = Sides::value == hstdev::HDC::HstDev;

}  // namespace hstdev_detail

namespace hstdev::detail {

HSTDEV_HOST_DEVICE constexpr bool spells_defaulted(text definition) {
  return definition.starts_with("= default", "=default");
}

// Without a brace, the keyword cannot be that of a requires expression.
HSTDEV_HOST_DEVICE constexpr bool spells_requires_clause(text declarator) {
  return !declarator.contains("{") && declarator.contains(" requires(", " requires ");
}

}  // namespace hstdev::detail

// When it orders overloads, nvcc (12.2 to 13.2) takes the hdc<T> of two differently constrained T
// for different arguments of a concept, and the call for ambiguous. Inside decltype it does not.
// For templates only: on a member that is none, nvcc finds such a constraint unsatisfied.
#define HSTDEV_DETAIL_SUBSUMABLE(...) decltype(__VA_ARGS__{})

#define HSTDEV_DETAIL_REFUSE_DEVICE_CALLER                                                   \
  HSTDEV_DETAIL_ERROR_IF_CALLED(                                                             \
      "hstdev: device code uses a host-only type; if it can run there, give it the member: " \
      "static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;")

// The annotations of the one-sided overloads. clang checks the calls of a one-sided template that
// is never used, and so would reject most bodies. There each overload is annotated for both sides,
// which defers that check, and refuses callers on the wrong one.
#if !HSTDEV_DETAIL_CHECKS_WHEN_EMITTED
#  define HSTDEV_DETAIL_HOST_OVERLOAD HSTDEV_HOST
#  define HSTDEV_DETAIL_DEVICE_OVERLOAD HSTDEV_DEVICE_ONLY
#elif HSTDEV_DETAIL_DEVICE_PASS
#  define HSTDEV_DETAIL_HOST_OVERLOAD HSTDEV_HOST_DEVICE HSTDEV_DETAIL_REFUSE_DEVICE_CALLER
#  define HSTDEV_DETAIL_DEVICE_OVERLOAD HSTDEV_HOST_DEVICE
#else
#  define HSTDEV_DETAIL_HOST_OVERLOAD HSTDEV_HOST_DEVICE
#  define HSTDEV_DETAIL_DEVICE_OVERLOAD HSTDEV_HOST_DEVICE HSTDEV_DETAIL_REFUSE_HOST_CALLER
#endif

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
                "hstdev: a defaulted member needs no dispatch, as it is compiled for whichever " \
                "side calls it; write it without any macro");                                    \
  static_assert(!::hstdev::detail::spells_requires_clause(                                       \
                    HSTDEV_DETAIL_TEXT(HSTDEV_DETAIL_FIRST_GROUP(declarator))),                  \
                "hstdev: write the requires clause after the parentheses of the declarator");    \
  HSTDEV_DETAIL_OVERLOADS(HSTDEV_DETAIL_MEMBER_OVERLOAD, (HSTDEV_DETAIL_OUTER(sides)),           \
                          HSTDEV_DETAIL_OWN(sides), declarator, (__VA_ARGS__))

// The overload for both sides comes first, so that the others see it when they recurse into an int.
#define HSTDEV_DETAIL_OVERLOADS(overload, outer, sides, head, rest)                              \
  HSTDEV_DETAIL_EARLY_WARNINGS_OFF                                                               \
  HSTDEV_DETAIL_SPACE_ERRORS_BEGIN                                                               \
  overload(HSTDEV_HOST_DEVICE, all_run_on_both_sides, outer, sides, head, rest)                  \
  HSTDEV_DETAIL_SPACE_ERRORS_END                                                                 \
  overload(HSTDEV_DETAIL_DEVICE_OVERLOAD, all_run_on_device_only, outer, sides, head, rest)      \
  HSTDEV_DETAIL_IF_HOST_EXISTS(                                                                  \
    overload(HSTDEV_DETAIL_HOST_OVERLOAD, all_run_on_host_only, outer, sides, head, rest))       \
  HSTDEV_DETAIL_EARLY_WARNINGS_BACK

#define HSTDEV_DETAIL_TEMPLATE_OVERLOAD(space, constraint, outer, sides, parameters, function)   \
  HSTDEV_DETAIL_UNWRAP outer                                                                     \
  template <HSTDEV_DETAIL_UNWRAP parameters>                                                     \
    requires(hstdev_detail::constraint<                                                          \
             HSTDEV_DETAIL_SUBSUMABLE(::hstdev::detail::some_side<sides>)>)                      \
  space HSTDEV_DETAIL_UNWRAP function

#define HSTDEV_DETAIL_MEMBER_OVERLOAD(space, constraint, outer, sides, declarator, rest)         \
  HSTDEV_DETAIL_UNWRAP outer                                                                     \
  space HSTDEV_DETAIL_FIRST_GROUP(declarator)                                                    \
    requires(hstdev_detail::constraint<::hstdev::detail::some_side<sides>>)                      \
    HSTDEV_DETAIL_FURTHER_CONSTRAINT(HSTDEV_DETAIL_DROP declarator)                              \
  HSTDEV_DETAIL_UNWRAP rest

// Turns `requires X` into `&& (X)`, and nothing into nothing. A macro can find the keyword only at
// the start of its tokens, which is why the clause stands outside the declarator's parentheses.
#define HSTDEV_DETAIL_FURTHER_CONSTRAINT(clause) HSTDEV_DETAIL_MARK_CLAUSE(clause)
#define HSTDEV_DETAIL_MARK_CLAUSE(clause) HSTDEV_DETAIL_IF_MARKED(HSTDEV_DETAIL_MARK_##clause)
#define HSTDEV_DETAIL_MARK_requires ()
#define HSTDEV_DETAIL_IF_MARKED(tokens)                                                          \
  HSTDEV_DETAIL_IF_WRAPPED(tokens, HSTDEV_DETAIL_CONJOIN, HSTDEV_DETAIL_DROP)(tokens)
#define HSTDEV_DETAIL_CONJOIN(tokens) && (HSTDEV_DETAIL_DROP tokens)
// clang-format on

#endif  // HSTDEV_DETAIL_DISPATCH_OVERLOADS_HPP
