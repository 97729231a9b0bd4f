// Hands some of Thrust's algorithms for the GPU plain pointers in place of a view's iterators.
//
// Thrust takes its fast paths only for iterators that it knows to be contiguous, and gets the
// address of such a one by `&*it` on the host, which a device_view refuses. But it looks each
// algorithm up in the namespaces of its arguments, so these overloads come between the call and the
// work. The other algorithms are as fast through the iterators themselves; see docs/figures.md.

#ifndef HSTDEV_DETAIL_THRUST_UNWRAP_HPP
#define HSTDEV_DETAIL_THRUST_UNWRAP_HPP

#include <hstdev/detail/view/iterator.hpp>
#include <hstdev/guard.hpp>

#include <thrust/system/cuda/detail/cross_system.h>

#include <type_traits>

namespace hstdev::detail {

// None for anything but a view's iterator.
template <class T>
inline constexpr HDC memory_of = HDC::None;

template <class T, HDC Side>
// NOLINTNEXTLINE(modernize-avoid-c-style-cast): the cast is clang's own, for the argument
inline constexpr HDC memory_of<iterators::side_iterator<T, Side>> = Side;

template <HDC Side, class... Args>
concept all_in = ((memory_of<std::remove_cvref_t<Args>> == Side) && ...);

template <class... Args>
concept any_of_a_view = !all_in<HDC::None, Args...>;

template <class Policy>
concept gpu_policy =
    !std::is_const_v<Policy> && std::is_base_of_v<thrust::cuda::execution_policy<Policy>, Policy>;

template <class T>
  requires(!any_of_a_view<T>)
HSTDEV_HOST_DEVICE constexpr T&& unwrap(T&& argument) {
  return static_cast<T&&>(argument);
}

template <class T, HDC Side>
HSTDEV_HOST_DEVICE constexpr T* unwrap(const iterators::side_iterator<T, Side>& iterator) {
  static_assert(Side == HDC::Hst || !shrinks_on_device<T>,
                "hstdev: Thrust is given long double elements, which the GPU does not have; use "
                "double");
  return iterator.base();
}

namespace iterators {

// With a const policy, the call goes to the algorithm's public function again.
// clang-format off
#define HSTDEV_DETAIL_UNWRAP_FOR(algorithm)                                                        \
  HSTDEV_UNCHECKED                                                                                 \
  template <gpu_policy Policy, class... Args>                                                      \
    requires any_of_a_view<Args...>                                                                \
  HSTDEV_HOST_DEVICE auto algorithm(Policy& policy, Args&&... args) {                              \
    static_assert((!all_in<HDC::Hst, Args> && ...),                                                \
                  "hstdev: thrust::" #algorithm " is to run on the GPU, but is given a "           \
                  "host_view; copy the data to the GPU and use a device_view");                    \
    return algorithm(static_cast<const Policy&>(policy),                                           \
                     detail::unwrap(static_cast<Args&&>(args))...);                                \
  }

// Each of these gains over 3%, with some element type under CCCL 3.0 or 3.4.
#define HSTDEV_DETAIL_FASTER_ALGORITHMS(X)                                                         \
  X(adjacent_difference) X(all_of) X(any_of) X(copy) X(copy_n) X(fill) X(fill_n) X(find)           \
  X(find_if) X(find_if_not) X(generate) X(generate_n) X(merge) X(merge_by_key) X(none_of)          \
  X(partition) X(partition_point) X(reduce) X(reduce_by_key) X(reduce_into) X(replace)             \
  X(replace_copy) X(replace_copy_if) X(replace_if) X(reverse_copy) X(scatter) X(sequence) X(sort)  \
  X(sort_by_key) X(stable_partition) X(stable_sort) X(stable_sort_by_key) X(swap_ranges)           \
  X(tabulate) X(transform) X(transform_if) X(transform_reduce) X(uninitialized_copy)               \
  X(uninitialized_copy_n)

// These gain nothing, but would unwrap a host_view themselves and let a kernel follow its address.
#define HSTDEV_DETAIL_TRUSTING_ALGORITHMS(X)                                                       \
  X(exclusive_scan) X(exclusive_scan_by_key) X(gather) X(inclusive_scan) X(inclusive_scan_by_key)  \
  X(transform_exclusive_scan) X(transform_inclusive_scan)
// clang-format on

HSTDEV_DETAIL_FASTER_ALGORITHMS(HSTDEV_DETAIL_UNWRAP_FOR)
HSTDEV_DETAIL_TRUSTING_ALGORITHMS(HSTDEV_DETAIL_UNWRAP_FOR)

#undef HSTDEV_DETAIL_TRUSTING_ALGORITHMS
#undef HSTDEV_DETAIL_FASTER_ALGORITHMS
#undef HSTDEV_DETAIL_UNWRAP_FOR

// A copy between the sides. These have the shape of Thrust's own, and win by their constraint.
template <class From, class To, class In, class Out>
  requires any_of_a_view<In, Out>
Out copy(thrust::cuda_cub::cross_system<From, To> systems, In first, In last, Out result) {
  return copy(systems, detail::unwrap(first), detail::unwrap(last), detail::unwrap(result));
}

template <class From, class To, class In, class Size, class Out>
  requires any_of_a_view<In, Out>
Out copy_n(thrust::cuda_cub::cross_system<From, To> systems, In first, Size count, Out result) {
  return copy_n(systems, detail::unwrap(first), count, detail::unwrap(result));
}

}  // namespace iterators
}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_THRUST_UNWRAP_HPP
