// One call for each type, function and caller, in four forms. CMakeLists.txt lists the calls.

#ifndef HSTDEV_TESTS_COMBINATION_HPP
#define HSTDEV_TESTS_COMBINATION_HPP

#include <array>
#include <type_traits>
#include <vector>

#include "support/types.hpp"

using hstdev::hdc;
using hstdev::hstdev_array;

template <class A, class B>
struct mix {
  static constexpr HDC hdc = hstdev::hdc<A, B>;
  A first;
  B second;
};

// The sum of all numbers in `x`, read through each type's own one-sided members.
HSTDEV_DISPATCH((class T), (hdc<T>),
  int weigh(const T& x) {
    if constexpr (std::is_arithmetic_v<T>) {
      return x;
    } else if constexpr (requires { x.value(); }) {
      return x.value();
    } else if constexpr (requires { x.first; }) {
      return weigh(x.first) + weigh(x.second);
    } else {
      int sum = 0;
      for (const auto& element : x) sum += weigh(element);
      return sum;
    }
  })

struct outcome {
  int sum;
  HDC side;
};

// The forms. They are template arguments only so that a compiler's message names them.
#define DECLARE_FORMS     \
  struct as_rvalue;       \
  struct as_const_rvalue; \
  struct as_lvalue;       \
  struct as_const_lvalue;

DECLARE_FORMS

HSTDEV_DISPATCH((class Form, class T), (hdc<T>),
  void free_function(outcome& out, T&& x) { out = {weigh(x), current_side()}; })

HSTDEV_DISPATCH((class Form, class... Ts), (hdc<Ts...>),
  void variadic(outcome& out, Ts&&... xs) { out = {(weigh(xs) + ...), current_side()}; })

struct object {
  outcome& out;
  HSTDEV_DISPATCH((class Form, class T), (hdc<T>),
    void member_template(T&& x) const { out = {weigh(x), current_side()}; })
};

template <class Form, class T>
struct special_member {
  outcome& out;
  std::remove_reference_t<T>& x;
  HSTDEV_HOST_DEVICE special_member(outcome& log, T&& item) : out(log), x(item) {}
  HSTDEV_DISPATCH_MEMBER((hdc<T>), (special_member(const special_member& other)),
    : out(other.out), x(other.x) { out.sum = weigh(x); })
  HSTDEV_DISPATCH_MEMBER((hdc<T>), (~special_member()), { out.side = current_side(); })
};

HSTDEV_DISPATCH((class Form, class T), (hdc<T>),
  void guarded_function(outcome& out, T&& x, hstdev::guarded<T> = {}) { out = {weigh(x), current_side()};
  })

template <class Form, class T>
struct guarded_functor {
  HSTDEV_DISPATCH_MEMBER((hdc<T>), (void operator()(outcome& out, T&& x, hstdev::guarded<T> = {})),
    { out = {weigh(x), current_side()}; })
};

template <class Form, class T>
struct guarded_constructor {
  HSTDEV_DISPATCH_MEMBER((hdc<T>), (guarded_constructor(outcome& out, T&& x, hstdev::guarded<T> = {})),
    { out = {weigh(x), current_side()}; })
};

// Macros, since a function around the call would be another caller.
#define CALL_free_function(Form, T, out, x) free_function<Form>(out, static_cast<T&&>(x));
#define CALL_variadic(Form, T, out, x) variadic<Form>(out, 0, static_cast<T&&>(x), 0);
#define CALL_member_template(Form, T, out, x) \
  object{out}.member_template<Form>(static_cast<T&&>(x));
#define CALL_special_member(Form, T, out, x)                          \
  {                                                                   \
    const special_member<Form, T> original(out, static_cast<T&&>(x)); \
    static_cast<void>(special_member<Form, T>(original));             \
  }
#define CALL_guarded_function(Form, T, out, x) guarded_function<Form>(out, static_cast<T&&>(x));
#define CALL_guarded_functor(Form, T, out, x) guarded_functor<Form, T>{}(out, static_cast<T&&>(x));
#define CALL_guarded_constructor(Form, T, out, x) \
  static_cast<void>(guarded_constructor<Form, T>(out, static_cast<T&&>(x)));

// clang-format off
#define DEFINE_CALLERS(function)                                                          \
  template <class Form, class T>                                                          \
  void host_template_##function(outcome& out, T&& x) { CALL_##function(Form, T, out, x) } \
  template <class Form, class T>                                                          \
  __device__ void device_template_##function(outcome& out, T&& x) {                       \
    CALL_##function(Form, T, out, x)                                                      \
  }                                                                                       \
  HSTDEV_DISPATCH((class Form, class T), (hdc<T>),                                        \
    void dispatched_##function(outcome& out, T&& x) { CALL_##function(Form, T, out, x) })

#define DEFINE_UNCHECKED_CALLER(function)                                                 \
  HSTDEV_UNCHECKED                                                                        \
  template <class Form, class T>                                                          \
  HSTDEV_HOST_DEVICE void unchecked_template_##function(outcome& out, T&& x) {            \
    CALL_##function(Form, T, out, x)                                                      \
  }
// clang-format on

DEFINE_CALLERS(free_function)
DEFINE_CALLERS(variadic)
DEFINE_CALLERS(member_template)
DEFINE_CALLERS(special_member)
DEFINE_UNCHECKED_CALLER(guarded_function)
DEFINE_UNCHECKED_CALLER(guarded_functor)
DEFINE_UNCHECKED_CALLER(guarded_constructor)

#define VIA_nothing(function, Form, T, out, x) CALL_##function(Form, T, out, x)
#define VIA_host_template(function, Form, T, out, x) \
  host_template_##function<Form>(out, static_cast<T&&>(x));
#define VIA_device_template(function, Form, T, out, x) \
  device_template_##function<Form>(out, static_cast<T&&>(x));
#define VIA_dispatched(function, Form, T, out, x) \
  dispatched_##function<Form>(out, static_cast<T&&>(x));
#define VIA_unchecked_template(function, Form, T, out, x) \
  unchecked_template_##function<Form>(out, static_cast<T&&>(x));

#define FROM_Hst
#define FROM_Dev __global__

// clang-format off
template <class T> using type_as_rvalue = T;
template <class T> using type_as_const_rvalue = const T;
template <class T> using type_as_lvalue = T&;
template <class T> using type_as_const_lvalue = const T&;
// clang-format on

#define CALL(via, function, type, form, out, x) VIA_##via(function, form, type_##form<type>, out, x)

// A host function or a kernel, and no template, that makes one call.
#define SINGLE_CALL(side, via, function, type, form)          \
  FROM_##side void function##_##form(outcome* out, type* x) { \
    CALL(via, function, type, form, *out, *x)                 \
  }

#endif  // HSTDEV_TESTS_COMBINATION_HPP
