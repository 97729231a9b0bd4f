// Each kind of function with the parameter `guarded`, and the exact form of those that can take
// none.

#ifndef HSTDEV_TESTS_GUARDED_HPP
#define HSTDEV_TESTS_GUARDED_HPP

#include "types.hpp"

namespace with_parameter {

using hstdev::guarded;

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int value_of(const T& x, guarded<T> = {}) { return x.value(); })

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  constexpr int number_of(const T& x, guarded<T> = {}) noexcept { return x.number; })

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), int declared_ahead(const T& x, guarded<T> = {});)
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int declared_ahead(const T& x, guarded<T>) { return x.value(); })

struct reader {
  HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
    int operator()(const T& x, guarded<T> = {}) const { return x.value(); })
};

template <class T>
struct holder {
  T item;

  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (holder(guarded<T> = {})), : item{7} {})
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (explicit holder(const T& x, guarded<T> = {})),
    : item(x) {})
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (holder(const holder& other, guarded<T> = {})),
    : item{other.item.value() + 1} {})
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int get(guarded<T> = {}) const),
    { return item.value(); })
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (int outside(guarded<T> = {}) const), ;)

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE int operator+() const { return get(); }
};

HSTDEV_DISPATCH_MEMBER((class T)(hstdev::hdc<T>), (int holder<T>::outside(guarded<T>) const),
  { return item.value(); })

template <class T>
struct at_scope_end {
  const T& item;
  int& sum;

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE ~at_scope_end() { add(); }

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (void add(guarded<T> = {})), { sum += item.value(); })
};

HSTDEV_DISPATCH((class... Ts), (hstdev::hdc<Ts...>),
  int add_values(guarded<Ts...>, const Ts&... xs) { return (0 + ... + xs.value()); })

HSTDEV_UNCHECKED
template <class... Ts>
HSTDEV_HOST_DEVICE int total(const Ts&... xs) {
  return add_values({}, xs...);
}

}  // namespace with_parameter

#endif  // HSTDEV_TESTS_GUARDED_HPP
