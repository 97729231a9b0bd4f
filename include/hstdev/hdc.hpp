/// @file
/// The trait that says on which sides a type may be used.

#ifndef HSTDEV_HDC_HPP
#define HSTDEV_HDC_HPP

#include <hstdev/detail/stl.hpp>
#include <hstdev/detail/trait/toolkit_types.hpp>
#include <hstdev/detail/trait/wrapped_types.hpp>
#include <hstdev/detail/type_name.hpp>
#include <hstdev/tags.hpp>

namespace hstdev {

/// @addtogroup trait
/// @{

/// Host-device compatibility: a set of sides. A class states its own as a static member `hdc`.
/// ```cpp
/// struct particle {
///   static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;
///   float mass;
/// };
/// ```
enum class HDC : unsigned char {
  None = 0,    ///< Neither side: what a host-only and a device-only type have in common.
  Hst = 1,     ///< The host only.
  Dev = 2,     ///< The device only.
  HstDev = 3,  ///< Both sides.
};

/// The sides that `a` and `b` have in common.
/// ```cpp
/// static_assert((hstdev::HDC::HstDev & hstdev::HDC::Dev) == hstdev::HDC::Dev);
/// ```
HSTDEV_HOST_DEVICE constexpr HDC operator&(HDC a, HDC b) noexcept {
  return static_cast<HDC>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

/// @}

namespace detail {

template <class T>
HSTDEV_HOST_DEVICE constexpr HDC deduce_hdc();

template <class T>
struct deduced_hdc {
  static constexpr HDC value = deduce_hdc<T>();
};

}  // namespace detail

/// @addtogroup trait
/// @{

/// Specialise this, with a member `value`, for a type that you cannot give a tag. It overrides
/// every other rule and, unlike a tag, is not inherited.
/// ```cpp
/// template <class T>
/// struct hstdev::hdc_of<vendor::interval<T>> {
///   static constexpr hstdev::HDC value = hstdev::hdc<T>;
/// };
/// ```
template <class T>
struct hdc_of /** @cond */ : detail::deduced_hdc<T> /** @endcond */ {};

/// @}

namespace detail {

template <class T>
HSTDEV_HOST_DEVICE constexpr HDC read_hdc_of() {
  static_assert(
      requires { requires stl::is_same_v<decltype(hdc_of<T>::value), const HDC>; },
      "hstdev: a specialisation of hdc_of needs the member: static constexpr hstdev::HDC value");
  return hdc_of<T>::value;
}

}  // namespace detail

/// @addtogroup trait
/// @{

/// The sides on which every operation of all of `Ts` is legal. It ignores `const`, `volatile` and
/// references. A class with no tag is host-only; [Tagging types](docs/tagging.md) has the rules.
/// ```cpp
/// static_assert(hstdev::hdc<int, const particle&> == hstdev::HDC::HstDev);
/// static_assert(hstdev::hdc<int, std::string> == hstdev::HDC::Hst);
/// ```
template <class... Ts>
inline constexpr HDC hdc =
    (HDC::HstDev & ... & detail::read_hdc_of<detail::stl::remove_cvref_t<Ts>>());

/// `T` may be used on the host, and perhaps on the device too.
/// ```cpp
/// static_assert(hstdev::runs_on_host<std::string> && hstdev::runs_on_host<particle>);
/// ```
template <class T>
concept runs_on_host = (hdc<T> & HDC::Hst) == HDC::Hst;

/// `T` may be used on the device, and perhaps on the host too.
/// ```cpp
/// static_assert(hstdev::runs_on_device<particle> && !hstdev::runs_on_device<std::string>);
/// ```
template <class T>
concept runs_on_device = (hdc<T> & HDC::Dev) == HDC::Dev;

/// `T` may be used on the host and nowhere else.
/// ```cpp
/// static_assert(hstdev::host_only<std::string>);
/// ```
template <class T>
concept host_only = runs_on_host<T> && !runs_on_device<T>;

/// `T` may be used on the device and nowhere else.
/// ```cpp
/// static_assert(hstdev::device_only<hstdev::device_view<float>>);
/// ```
template <class T>
concept device_only = runs_on_device<T> && !runs_on_host<T>;

/// `T` may be used on both sides.
/// ```cpp
/// static_assert(hstdev::host_device<cuda::std::array<float3, 2>>);
/// ```
template <class T>
concept host_device = runs_on_host<T> && runs_on_device<T>;

/// @}

namespace detail {

// Not integral_constant, which users name too: nvcc 12.9 hands that to the host compiler with the
// argument that first made it, and `T::hdc` may be of a local type.
template <HDC Sides>
struct hdc_constant {
  static constexpr HDC value = Sides;
};

template <class T>
concept has_tag =
    stl::is_same_v<decltype(T::hdc), const HDC> && stl::is_pointer_v<decltype(&T::hdc)> &&
    requires { typename hdc_constant<T::hdc>; };

template <class T>
concept has_hdc_of = !stl::is_base_of_v<deduced_hdc<T>, hdc_of<T>>;

HSTDEV_HOST_DEVICE constexpr bool includes_device(HDC sides) {
  return (sides & HDC::Dev) == HDC::Dev;
}

HSTDEV_HOST_DEVICE constexpr HDC sides_from(bool host, bool device) {
  return host ? (device ? HDC::HstDev : HDC::Hst) : (device ? HDC::Dev : HDC::None);
}

// A wrapper can only point to an incomplete class. `Whole` makes the compiler ask anew for each.
// NOLINTBEGIN(bugprone-branch-clone): a later condition must not even be instantiated
template <class Whole, class Part>
HSTDEV_HOST_DEVICE constexpr HDC hdc_of_part() {
  if constexpr (!stl::is_class_v<Part> && !stl::is_union_v<Part>) {
    return hdc<Part>;
  } else if constexpr (has_hdc_of<Part> || toolkit::is_in_cuda_std<Part>) {
    return hdc<Part>;
  } else if constexpr (requires { sizeof(Part); } || requires { Part::hdc; }) {
    return hdc<Part>;
  } else {
    return HDC::HstDev;
  }
}

template <class T>
struct is_for_host : stl::bool_constant<runs_on_host<T>> {};

template <class T>
struct is_for_device : stl::bool_constant<runs_on_device<T>> {};

template <class T, class... Parts>
HSTDEV_HOST_DEVICE constexpr HDC hdc_of_wrapper(type_list<Parts...> /*parts*/) {
  constexpr HDC hidden = sides_from(toolkit::hidden_parts_are<T, is_for_host>,
                                    toolkit::hidden_parts_are<T, is_for_device>);
  return (hidden & ... & hdc_of_part<T, stl::remove_cvref_t<Parts>>());
}

template <class T>
HSTDEV_HOST_DEVICE constexpr HDC deduce_untagged_class_hdc() {
  using toolkit::rule;
  constexpr rule found = toolkit::rule_of<T>;
  if constexpr (found == rule::device || HSTDEV_DETAIL_IS_DEVICE_LAMBDA(T)) {
    return HDC::Dev;
  } else if constexpr (found == rule::both || HSTDEV_DETAIL_IS_HOST_DEVICE_LAMBDA(T)) {
    return HDC::HstDev;
  } else if constexpr (is_plain_lambda<T>()) {
    // Such a compiler does not tell a lambda's side either, but checks each call of it exactly.
    return HSTDEV_DETAIL_CHECKS_WHEN_EMITTED ? HDC::HstDev : HDC::Hst;
  } else if constexpr (toolkit::wrapper<T>) {
    return hdc_of_wrapper<T>(toolkit::wrapped_types<T>());
  } else if constexpr (found == rule::both_if_c_struct) {
    return stl::is_aggregate_v<T> && stl::is_trivially_copyable_v<T> ? HDC::HstDev : HDC::Hst;
  } else {
    return HDC::Hst;
  }
}

// Completeness is asked in place, not through a concept, whose answer the compiler would keep.
template <class T>
HSTDEV_HOST_DEVICE constexpr HDC deduce_hdc() {
  if constexpr (stl::is_array_v<T>) {
    return hdc<stl::remove_extent_t<T>>;
  } else if constexpr (stl::is_function_v<T> || stl::is_member_function_pointer_v<T>) {
    return HDC::Hst;
  } else if constexpr (stl::is_pointer_v<T>) {
    using pointee = stl::remove_cv_t<stl::remove_all_extents_t<stl::remove_pointer_t<T>>>;
    if constexpr (stl::is_function_v<pointee> || has_hdc_of<pointee> ||
                  requires { sizeof(pointee); }) {
      return hdc<pointee>;
    } else {
      return HDC::HstDev;
    }
  } else if constexpr (!stl::is_class_v<T> && !stl::is_union_v<T>) {
    return HDC::HstDev;
  } else if constexpr (toolkit::is_in_cuda_std<T>) {
    // Not instantiated, since it may hold a class that is still being defined.
    return deduce_untagged_class_hdc<T>();
  } else if constexpr (!requires { sizeof(T); } && !requires { T::hdc; }) {
    static_assert(
        requires { sizeof(T); },
        "hstdev: cannot tell where an incomplete class may run; include its definition first. If "
        "a class holds it, as a pimpl or a node does, write that one's constructors, assignments "
        "and destructor in the exact form: HSTDEV_UNCHECKED, calling a dispatched function");
    return HDC::HstDev;
  } else if constexpr (has_tag<T>) {
    return T::hdc;
  } else {
    return deduce_untagged_class_hdc<T>();
  }
}
// NOLINTEND(bugprone-branch-clone)

// Fails the build unless there is a side left to run on.
template <HDC Sides>
struct some_side : hdc_constant<Sides> {
  static_assert(Sides != HDC::None,
                "hstdev: this call mixes a host-only and a device-only type, so no side can run "
                "it; a class without an hdc tag counts as host-only");
};

}  // namespace detail
}  // namespace hstdev

#endif  // HSTDEV_HDC_HPP
