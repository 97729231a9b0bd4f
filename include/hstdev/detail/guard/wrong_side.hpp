// Statements that fail the build when the compiler emits them for the wrong side, and only then.

#ifndef HSTDEV_DETAIL_GUARD_WRONG_SIDE_HPP
#define HSTDEV_DETAIL_GUARD_WRONG_SIDE_HPP

#include <hstdev/detail/guard/culprit.hpp>
#include <hstdev/detail/guard/tripwire.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail {

// Some toolchains print no more than the symbol, so each name is a message.
namespace error {
#if HSTDEV_DETAIL_DEVICE_PASS
template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(host_only_type_in_device_code_needs_an_hdc_tag)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(member_hdc_must_be_a_static_constexpr_HDC)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(host_only_type_in_device_code_needs_one_public_hdc_tag)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(host_only_type_in_device_code_needs_an_hdc_tag_for_the_device)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(host_only_type_in_device_code_pass_a_span_or_a_view)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(function_pointer_in_device_code_call_it_from_a_lambda)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(plain_lambda_needs_with_hdc)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(three_way_comparison_in_device_code_needs_operator_less)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(host_view_element_in_device_code_use_a_device_view)

template <class T>
HSTDEV_DETAIL_DEVICE_TRIPWIRE(long_double_in_device_code_use_double)
#else
template <class T>
HSTDEV_DETAIL_HOST_TRIPWIRE(device_only_type_in_host_code_use_it_in_a_kernel,
                            "hstdev: host code uses a device-only type; use it in a kernel instead")

template <class T>
HSTDEV_DETAIL_HOST_TRIPWIRE(
    device_view_element_in_host_code_copy_it_first,
    "hstdev: host code touches an element of a device_view; copy the data to the host first")
#endif
}  // namespace error

template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void use_host_only_type() {
#if HSTDEV_DETAIL_DEVICE_PASS
  constexpr cause why = why_host_only<T>();
  if constexpr (why == cause::no_tag) {
    // nvcc names a local class as it does a global one.
    HSTDEV_DETAIL_TRIP_DEVICE(
        host_only_type_in_device_code_needs_an_hdc_tag, T,
        "hstdev: device code uses %0, which is host-only; if it can run there, give it the member: "
        "static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev; a local class inherits that from "
        "a base, and for a type of someone else specialise hstdev::hdc_of");
  } else if constexpr (why == cause::not_a_tag) {
    HSTDEV_DETAIL_TRIP_DEVICE(
        member_hdc_must_be_a_static_constexpr_HDC, T,
        "hstdev: device code uses %0, which is host-only: its member hdc is no tag, as it is not a "
        "static constexpr hstdev::HDC");
  } else if constexpr (why == cause::hidden_tag) {
    HSTDEV_DETAIL_TRIP_DEVICE(
        host_only_type_in_device_code_needs_one_public_hdc_tag, T,
        "hstdev: device code uses %0, which is host-only: its hdc comes from two bases or is not "
        "public; state its own tag, such as: static constexpr hstdev::HDC hdc = hstdev::hdc<A, "
        "B>;");
  } else if constexpr (why == cause::stated) {
    HSTDEV_DETAIL_TRIP_DEVICE(
        host_only_type_in_device_code_needs_an_hdc_tag_for_the_device, T,
        "hstdev: device code uses %0, which is host-only by its tag or its hdc_of; keep it out of "
        "the kernel, or correct that");
  } else if constexpr (why == cause::library) {
    HSTDEV_DETAIL_TRIP_DEVICE(
        host_only_type_in_device_code_pass_a_span_or_a_view, T,
        "hstdev: device code uses %0, which is host-only in its library; give the kernel a span, a "
        "view or a type of cuda::std, or specialise hstdev::hdc_of if it can run there");
  } else if constexpr (why == cause::function) {
    HSTDEV_DETAIL_TRIP_DEVICE(
        function_pointer_in_device_code_call_it_from_a_lambda, T,
        "hstdev: device code uses %0, which is host-only, as the type of a function does not tell "
        "its side; pass a lambda that calls the function");
  } else {
    HSTDEV_DETAIL_TRIP_DEVICE(
        plain_lambda_needs_with_hdc, T,
        "hstdev: device code uses %0, which a dispatched function or a tagged class takes for "
        "host-only; state its sides with hstdev::with_hdc");
  }
#endif
}

// A plain compiler runs device code on the CPU, so it has no wrong side for a type.
template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void use_device_only_type() {
#if HSTDEV_DETAIL_HAS_DEVICE && !HSTDEV_DETAIL_DEVICE_PASS
  error::device_only_type_in_host_code_use_it_in_a_kernel<HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T)>();
#endif
}

template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void read_std_ordering() {
#if HSTDEV_DETAIL_DEVICE_PASS
  HSTDEV_DETAIL_TRIP_DEVICE(
      three_way_comparison_in_device_code_needs_operator_less, T,
      "hstdev: device code compares %0 through <=>, whose result only the host can read; give the "
      "type an operator<");
#endif
}

template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void touch_host_memory() {
#if HSTDEV_DETAIL_DEVICE_PASS
  HSTDEV_DETAIL_TRIP_DEVICE(
      host_view_element_in_device_code_use_a_device_view, T,
      "hstdev: device code touches an element of a host_view<%0>; copy the data to "
      "the GPU and use a device_view");
#endif
}

template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void touch_long_double() {
#if HSTDEV_DETAIL_DEVICE_PASS
  HSTDEV_DETAIL_TRIP_DEVICE(
      long_double_in_device_code_use_double, T,
      "hstdev: device code touches a view of %0, but the GPU has no long double; use double");
#endif
}

template <class T>
HSTDEV_HOST_DEVICE HSTDEV_DETAIL_ALWAYS_INLINE void touch_device_memory() {
#if !HSTDEV_DETAIL_DEVICE_PASS
  error::device_view_element_in_host_code_copy_it_first<HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T)>();
#endif
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_GUARD_WRONG_SIDE_HPP
