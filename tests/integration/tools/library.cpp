/// @file
/// A user's library with each of hstdev's declaring macros, for Doxygen and clang-format to read.

#include <hstdev/core.hpp>

/// About sum.
HSTDEV_DISPATCH((class C, class T), (hstdev::hdc<C, T>),
  T sum(const C& c, T start, hstdev::guarded<C, T> = {}) {
    for (const auto& x : c) start += x;
    return start;
  })

/// About plain.
int plain(int x);

/// About ahead.
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>), int ahead(const C& c, hstdev::guarded<C> = {});)
HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  int ahead(const C& c, hstdev::guarded<C>) { return c[0]; })

/// A class.
template <class T, int N>
class box {
 public:
  /// About box.
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (explicit box(const T& item, hstdev::guarded<T> = {})),
    : item_(new T(item)), copies_(N) {})

  /// About ~box.
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE ~box() { destroy(); }

  /// About third.
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (T third(hstdev::guarded<T> = {})) requires(N >= 3),
    { return *item_; })

  /// About outside.
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (T outside(hstdev::guarded<T> = {}) const), ;)

  /// About converted.
  HSTDEV_DISPATCH((class U), (hstdev::hdc<T, U>), U converted(hstdev::guarded<T, U> = {}) const;)

  /// About lane.
  HSTDEV_DEVICE_ONLY int lane();

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (void destroy(hstdev::guarded<T> = {})),
    { delete item_; })

  T* item_;
  int copies_;
};

HSTDEV_DISPATCH_MEMBER((class T, int N)(hstdev::hdc<T>),
  (T box<T, N>::outside(hstdev::guarded<T>) const), { return *item_; })

HSTDEV_DISPATCH((class T, int N)(class U), (hstdev::hdc<T, U>),
  U box<T, N>::converted(hstdev::guarded<T, U>) const { return U(*item_); })

/// About weight.
HSTDEV_CONSTANT int weight = 2;
