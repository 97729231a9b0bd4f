// Code that builds with the pragma and not with the dispatch macros in its place. Each twin is the
// form that the message or docs/errors.md names.

#include <concepts>
#include <string>
#include <type_traits>

#include "support/types.hpp"

template <class T>
class box {
 public:
  static constexpr HDC hdc = hstdev::hdc<T>;
  box() = default;

#ifdef PIMPL
  // error: hstdev: cannot tell where an incomplete class may run.*destructor in the exact form
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (~box()), { delete item_; })
#elif defined(NODE)
  // error: hstdev: cannot tell where an incomplete class may run.*destructor in the exact form
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (box(const box& other)), : item_(other.copy()) {})
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (~box()), { delete item_; })
#else
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE box(const box& other) : item_(other.copy()) {}
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE ~box() { destroy(); }
#endif

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (T* copy(hstdev::guarded<T> = {}) const),
    { return item_ != nullptr ? new T(*item_) : nullptr; })
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (void destroy(hstdev::guarded<T> = {})),
    { delete item_; })

  T* item_ = nullptr;
};

#ifndef NODE
class solver {
 public:
  solver();
  solver(const solver& other);
  ~solver();

 private:
  struct impl;
  box<impl> impl_;
};

struct solver::impl {
  std::string name;
};
solver::solver() = default;
solver::solver(const solver& other) = default;
solver::~solver() = default;
#endif

#ifndef PIMPL
struct node {
  std::string name;
  box<node> next;
};
node copy_of(const node& list) { return list; }
#endif

template <class T>
struct optional {
  union {
    T item;
  };
  bool engaged = false;

  HSTDEV_HOST_DEVICE optional() {}  // NOLINT(modernize-use-equals-default): that one is deleted

  ~optional()
    requires std::is_trivially_destructible_v<T>
  = default;

#ifdef TRIVIAL_DESTRUCTOR
  // error: destructor for .*optional<int>.* is ineligible because of failed constraints
  // error: ambiguous destructor candidate
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (~optional()), { reset(); })
#else
  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE ~optional() { reset(); }
#endif

  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (void reset(hstdev::guarded<T> = {})),
    { if (engaged) item.~T(); })
};

static_assert(std::is_trivially_destructible_v<optional<int>>);
bool is_engaged() { return optional<std::string>().engaged; }

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  constexpr int rank(T /*x*/, hstdev::guarded<T> = {}) { return 1; })

#ifdef REFINED_OVERLOAD
// error: more than one instance of overloaded function "rank" matches the argument list
template <std::integral T>
HSTDEV_HOST_DEVICE constexpr int rank(T /*x*/) {
  return 2;
}
#else
HSTDEV_DISPATCH((std::integral T), (hstdev::hdc<T>),
  constexpr int rank(T /*x*/, hstdev::guarded<T> = {}) { return 2; })
#endif

static_assert(rank(1.0) == 1 && rank(1) == 2);

#if defined(__CUDACC__)  // not `ifdef`, which starts a mistake
__global__ void kernel(int* out, const box<int>* original) {
  const box<int> copy = *original;  // NOLINT(performance-unnecessary-copy-initialization)
  *out = rank(*out) + static_cast<int>(optional<int>().engaged);
}
#endif
