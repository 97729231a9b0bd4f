// Hands Thrust's algorithms for the GPU plain pointers in place of a view's iterators.
//
// Thrust takes its fast paths only for iterators that it knows to be contiguous, and gets the
// address of such a one by `&*it` on the host, which a device_view refuses. But it looks each
// algorithm up in the namespaces of its arguments, so these overloads come between the call and the
// work.

#ifndef HSTDEV_DETAIL_THRUST_UNWRAP_HPP
#define HSTDEV_DETAIL_THRUST_UNWRAP_HPP

#include <hstdev/detail/view/iterator.hpp>
#include <hstdev/guard.hpp>

#include <thrust/system/cuda/detail/cross_system.h>
#include <thrust/system/cuda/detail/execution_policy.h>

#include <type_traits>

namespace hstdev::detail::iterators {

// None for anything but a view's iterator.
template <class T>
inline constexpr HDC memory_of = HDC::None;

template <class T, HDC Side>
inline constexpr HDC memory_of<side_iterator<T, Side>> = Side;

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
HSTDEV_HOST_DEVICE constexpr T* unwrap(const side_iterator<T, Side>& iterator) {
  static_assert(Side == HDC::Hst || !shrinks_on_device<T>,
                "hstdev: Thrust is given long double elements, which the GPU does not have; use "
                "double");
  return iterator.base();
}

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
                     iterators::unwrap(static_cast<Args&&>(args))...);                             \
  }

// An algorithm that is missing here still works, through the iterators themselves.
#define HSTDEV_DETAIL_THRUST_ALGORITHMS(X)                                                         \
  X(adjacent_difference) X(all_of) X(any_of) X(binary_search) X(copy) X(copy_if) X(copy_n)         \
  X(count) X(count_if) X(equal) X(equal_range) X(exclusive_scan) X(exclusive_scan_by_key) X(fill)  \
  X(fill_n) X(find) X(find_if) X(find_if_not) X(for_each) X(for_each_n) X(gather) X(gather_if)     \
  X(generate) X(generate_n) X(inclusive_scan) X(inclusive_scan_by_key) X(inner_product)            \
  X(is_partitioned) X(is_sorted) X(is_sorted_until) X(lower_bound) X(max_element) X(merge)         \
  X(merge_by_key) X(min_element) X(minmax_element) X(mismatch) X(none_of) X(partition)             \
  X(partition_copy) X(partition_point) X(reduce) X(reduce_by_key) X(reduce_into) X(remove)         \
  X(remove_copy) X(remove_copy_if) X(remove_if) X(replace) X(replace_copy) X(replace_copy_if)      \
  X(replace_if) X(reverse) X(reverse_copy) X(scatter) X(scatter_if) X(sequence) X(set_difference)  \
  X(set_difference_by_key) X(set_intersection) X(set_intersection_by_key)                          \
  X(set_symmetric_difference) X(set_symmetric_difference_by_key) X(set_union) X(set_union_by_key)  \
  X(shuffle) X(shuffle_copy) X(sort) X(sort_by_key) X(stable_partition) X(stable_partition_copy)   \
  X(stable_sort) X(stable_sort_by_key) X(swap_ranges) X(tabulate) X(transform)                     \
  X(transform_exclusive_scan) X(transform_if) X(transform_inclusive_scan) X(transform_reduce)      \
  X(uninitialized_copy) X(uninitialized_copy_n) X(uninitialized_fill) X(uninitialized_fill_n)      \
  X(unique) X(unique_by_key) X(unique_by_key_copy) X(unique_copy) X(unique_count) X(upper_bound)
// clang-format on

HSTDEV_DETAIL_THRUST_ALGORITHMS(HSTDEV_DETAIL_UNWRAP_FOR)

#undef HSTDEV_DETAIL_THRUST_ALGORITHMS
#undef HSTDEV_DETAIL_UNWRAP_FOR

// A copy between the sides. These have the shape of Thrust's own, and win by their constraint.
template <class From, class To, class In, class Out>
  requires any_of_a_view<In, Out>
Out copy(thrust::cuda_cub::cross_system<From, To> systems, In first, In last, Out result) {
  return copy(systems, iterators::unwrap(first), iterators::unwrap(last),
              iterators::unwrap(result));
}

template <class From, class To, class In, class Size, class Out>
  requires any_of_a_view<In, Out>
Out copy_n(thrust::cuda_cub::cross_system<From, To> systems, In first, Size count, Out result) {
  return copy_n(systems, iterators::unwrap(first), count, iterators::unwrap(result));
}

}  // namespace hstdev::detail::iterators

#endif  // HSTDEV_DETAIL_THRUST_UNWRAP_HPP
