/// @file
/// Macros that write a function once and let its argument types pick its execution space.

#ifndef HSTDEV_DISPATCH_HPP
#define HSTDEV_DISPATCH_HPP

#include <hstdev/detail/dispatch/overloads.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

/// @addtogroup functions
/// @{

/// Writes a function template as three overloads, `__host__`, `__device__` and
/// `__host__ __device__`, of which the hstdev::HDC expression `sides` enables one. Give the
/// function the parameter hstdev::guarded: without it, nvcc silently drops a kernel's call of the
/// host overload from code that has its check off.
/// ```cpp
/// HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
///   void fill_ones(C& c, hstdev::guarded<C> = {}) { for (auto& x : c) x = 1; })
/// ```
/// The first two arguments stand in parentheses. The function after them may hold any commas, and
/// may be a declaration that ends in `;`. To define a member template outside its class template,
/// give both parameter lists as the first argument: `(class T)(class U)`.
#define HSTDEV_DISPATCH(template_parameters, sides, ...)                            \
  HSTDEV_DETAIL_IF_BOTH_WRAPPED(template_parameters, sides, HSTDEV_DETAIL_DISPATCH) \
  (template_parameters, sides, __VA_ARGS__)

/// The same for a member of a class template that is no template itself. After the declarator come
/// the initialisers and body.
/// ```cpp
/// HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (box(const box& other, hstdev::guarded<T> = {})),
///   : item_(new T(*other.item_)) {})
/// ```
/// A `requires` clause follows the declarator's parentheses:
/// ```cpp
/// HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (T z(hstdev::guarded<T> = {}) const) requires(N >= 3),
///   { return items[2]; })
/// ```
/// A destructor or an operator can take no hstdev::guarded, so write it in the
/// [exact form](docs/functions.md#exact).
///
/// To define the member outside its class, put the class's template parameters before the
/// expression: `(class T)(hstdev::hdc<T>)`.
#define HSTDEV_DISPATCH_MEMBER(sides, declarator, ...)                            \
  HSTDEV_DETAIL_IF_BOTH_WRAPPED(sides, declarator, HSTDEV_DETAIL_DISPATCH_MEMBER) \
  (sides, declarator, __VA_ARGS__)

/// @}

#endif  // HSTDEV_DISPATCH_HPP
