// A call of each of Thrust's algorithms, over whatever iterators it is given.

#ifndef HSTDEV_TESTS_SUPPORT_THRUST_ALGORITHMS_HPP
#define HSTDEV_TESTS_SUPPORT_THRUST_ALGORITHMS_HPP

#include <hstdev/thrust.hpp>

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/for_each.h>
#include <thrust/functional.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/inner_product.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/uninitialized_fill.h>
#include <thrust/unique.h>

#include <cuda/std/functional>

#include "gpu_support.hpp"

namespace thrust_algorithms {

// clang-format off
struct is_odd { template <class T> __host__ __device__ bool operator()(T x) const { return x % 2 != 0; } };
struct is_zero { template <class T> __host__ __device__ bool operator()(T x) const { return x == 0; } };
struct is_set { template <class T> __host__ __device__ bool operator()(T x) const { return x != 0; } };
struct increment { template <class T> __host__ __device__ void operator()(T& x) const { ++x; } };
struct ascending { template <class T> __host__ __device__ bool operator()(T x, T y) const { return x < y; } };
struct seven { __host__ __device__ unsigned char operator()() const { return 7; } };

// `a` and `b` hold numbers from 1 to 64 in no order, `s` and `t` hold them sorted, and `i` is a
// permutation. Each has `n` elements. The outputs `c` and `d` have twice the room, and start as
// copies of `a` and `b`.
#define THRUST_CALLS(X)                                                                            \
  X(adjacent_difference, a, a + n, c)                                                              \
  X(all_of, a, a + n, is_set{})                                                                    \
  X(any_of, a, a + n, is_zero{})                                                                   \
  X(binary_search, s, s + n, five)                                                                 \
  X(binary_search, s, s + n, a, a + n, c)                                                          \
  X(copy, a, a + n, d)                                                                             \
  X(copy_if, a, a + n, c, is_odd{})                                                                \
  X(copy_if, a, a + n, b, c, is_odd{})                                                             \
  X(copy_n, a, n, d)                                                                               \
  X(count, a, a + n, five)                                                                         \
  X(count_if, a, a + n, is_odd{})                                                                  \
  X(equal, a, a + n, c)                                                                            \
  X(equal_range, s, s + n, five)                                                                   \
  X(exclusive_scan, a, a + n, c)                                                                   \
  X(exclusive_scan_by_key, s, s + n, a, c)                                                         \
  X(fill, c, c + n, five)                                                                          \
  X(fill_n, c, n, five)                                                                            \
  X(find, a, a + n, zero)                                                                          \
  X(find_if, a, a + n, is_zero{})                                                                  \
  X(find_if_not, a, a + n, is_set{})                                                               \
  X(for_each, c, c + n, increment{})                                                               \
  X(for_each_n, c, n, increment{})                                                                 \
  X(gather, i, i + n, a, c)                                                                        \
  X(gather_if, i, i + n, b, a, c, is_odd{})                                                        \
  X(generate, c, c + n, seven{})                                                                   \
  X(generate_n, c, n, seven{})                                                                     \
  X(inclusive_scan, a, a + n, c)                                                                   \
  X(inclusive_scan_by_key, s, s + n, a, c)                                                         \
  X(inner_product, a, a + n, b, 0U)                                                                \
  X(is_partitioned, a, a + n, is_set{})                                                            \
  X(is_sorted, s, s + n)                                                                           \
  X(is_sorted_until, s, s + n)                                                                     \
  X(lower_bound, s, s + n, five)                                                                   \
  X(lower_bound, s, s + n, a, a + n, c)                                                            \
  X(max_element, a, a + n)                                                                         \
  X(merge, s, s + n, t, t + n, c)                                                                  \
  X(merge_by_key, s, s + n, t, t + n, a, b, c, d)                                                  \
  X(min_element, a, a + n)                                                                         \
  X(minmax_element, a, a + n)                                                                      \
  X(mismatch, a, a + n, c)                                                                         \
  X(none_of, a, a + n, is_zero{})                                                                  \
  X(partition, c, c + n, is_odd{})                                                                 \
  X(partition_copy, a, a + n, c, d, is_odd{})                                                      \
  X(partition_point, a, a + n, is_set{})                                                           \
  X(reduce, a, a + n)                                                                              \
  X(reduce_by_key, s, s + n, a, c, d)                                                              \
  X(remove, c, c + n, five)                                                                        \
  X(remove_copy, a, a + n, c, five)                                                                \
  X(remove_copy_if, a, a + n, c, is_odd{})                                                         \
  X(remove_if, c, c + n, is_odd{})                                                                 \
  X(replace, c, c + n, five, zero)                                                                 \
  X(replace_copy, a, a + n, d, five, zero)                                                         \
  X(replace_copy_if, a, a + n, d, is_odd{}, zero)                                                  \
  X(replace_if, c, c + n, is_odd{}, zero)                                                          \
  X(reverse, c, c + n)                                                                             \
  X(reverse_copy, a, a + n, c)                                                                     \
  X(scatter, a, a + n, i, c)                                                                       \
  X(scatter_if, a, a + n, i, b, c, is_odd{})                                                       \
  X(sequence, c, c + n)                                                                            \
  X(set_difference, s, s + n, t, t + n, c)                                                         \
  X(set_difference_by_key, s, s + n, t, t + n, a, b, c, d)                                         \
  X(set_intersection, s, s + n, t, t + n, c)                                                       \
  X(set_intersection_by_key, s, s + n, t, t + n, a, c, d)                                          \
  X(set_symmetric_difference, s, s + n, t, t + n, c)                                               \
  X(set_symmetric_difference_by_key, s, s + n, t, t + n, a, b, c, d)                               \
  X(set_union, s, s + n, t, t + n, c)                                                              \
  X(set_union_by_key, s, s + n, t, t + n, a, b, c, d)                                              \
  X(shuffle, c, c + n, thrust::default_random_engine{})                                            \
  X(shuffle_copy, a, a + n, c, thrust::default_random_engine{})                                    \
  X(sort, c, c + n)                                                                                \
  X(sort, c, c + n, ascending{})                                                                   \
  X(sort_by_key, c, c + n, d)                                                                      \
  X(stable_partition, c, c + n, is_odd{})                                                          \
  X(stable_partition_copy, a, a + n, c, d, is_odd{})                                               \
  X(stable_sort, c, c + n)                                                                         \
  X(stable_sort_by_key, c, c + n, d)                                                               \
  X(stable_sort_by_key, c, c + n, d, ascending{})                                                  \
  X(swap_ranges, c, c + n, d)                                                                      \
  X(tabulate, c, c + n, is_odd{})                                                                  \
  X(transform, a, a + n, c, flip)                                                                  \
  X(transform, a, a + n, b, c, add)                                                                \
  X(transform_exclusive_scan, a, a + n, c, flip, zero, add)                                        \
  X(transform_if, a, a + n, d, flip, is_odd{})                                                     \
  X(transform_inclusive_scan, a, a + n, c, flip, add)                                              \
  X(transform_reduce, a, a + n, flip, zero, add)                                                   \
  X(uninitialized_copy, a, a + n, d)                                                               \
  X(uninitialized_copy_n, a, n, d)                                                                 \
  X(uninitialized_fill, c, c + n, five)                                                            \
  X(uninitialized_fill_n, c, n, five)                                                              \
  X(unique, c, c + n)                                                                              \
  X(unique_by_key, c, c + n, d)                                                                    \
  X(unique_by_key_copy, a, a + n, b, c, d)                                                         \
  X(unique_copy, a, a + n, c)                                                                      \
  X(unique_count, a, a + n)                                                                        \
  X(upper_bound, s, s + n, five)                                                                   \
  X(upper_bound, s, s + n, a, a + n, c)
// clang-format on

// What a call returns, as one number.
template <class Result>
std::size_t digest(const Result& result) {
  if constexpr (requires { result.first; }) {
    return 3 * digest(result.first) + digest(result.second);
  } else if constexpr (requires { result.base(); }) {
    return digest(result.base());
  } else if constexpr (std::is_pointer_v<Result>) {
    return reinterpret_cast<std::size_t>(result);
  } else {
    return static_cast<std::size_t>(result);
  }
}

template <class Call>
std::size_t digest_of(Call call) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    return 0;
  } else {
    return digest(call());
  }
}

// The arrays that the calls work on.
template <class T>
class arrays {
 public:
  explicit arrays(std::size_t size) : size_(size) {
    std::vector<T> numbers(6 * size);
    std::vector<unsigned> indices(size);
    for (std::size_t k = 0; k < size; ++k) {
      indices[k] = static_cast<unsigned>(size - 1 - k);
      numbers[k] = static_cast<T>(1 + (indices[k] * 2654435761U >> 26));
      numbers[2 * size + k] = static_cast<T>(1 + (indices[k] * 2246822519U >> 26));
      numbers[4 * size + k] = static_cast<T>(1 + 64 * k / size);
      numbers[5 * size + k] = static_cast<T>(17 + 48 * k / size);
    }
    inputs_ = device_buffer<T>(numbers);
    indices_ = device_buffer<unsigned>(indices);
  }

  void reset_outputs() const {
    hstdev::check(cudaMemcpy(outputs.data(), inputs_.data(), outputs.size() * sizeof(T),
                             cudaMemcpyDeviceToDevice));
  }

  // Calls `visit(text, over_views, over_pointers)` for each call. Both return its digest.
  template <class Policy, class Visit>
  void for_each_call(Policy policy, Visit visit) const {
    const auto n = static_cast<std::ptrdiff_t>(size_);
    const T zero = 0;
    const T five = 5;
    const cuda::std::plus<T> add;
    const cuda::std::bit_not<T> flip;
    const auto over = [&](auto iterator_at, auto call) {
      const auto input = [&](std::ptrdiff_t k) { return iterator_at(inputs_.data() + k * n); };
      return call(input(0), input(2), input(4), input(5), iterator_at(indices_.data()),
                  iterator_at(outputs.data()), iterator_at(outputs.data() + 2 * n));
    };
    const auto in_view = [](auto* address) { return hstdev::device_view(address, 1).begin(); };
    const auto plain = [](auto* address) { return address; };

#define VISIT(algorithm, ...)                                                   \
  {                                                                             \
    const auto call = [&]([[maybe_unused]] auto a, [[maybe_unused]] auto b,     \
                          [[maybe_unused]] auto s, [[maybe_unused]] auto t,     \
                          [[maybe_unused]] auto i, [[maybe_unused]] auto c,     \
                          [[maybe_unused]] auto d) {                            \
      return digest_of([&] { return thrust::algorithm(policy, __VA_ARGS__); }); \
    };                                                                          \
    visit(                                                                      \
        #algorithm "(" #__VA_ARGS__ ")", [&] { return over(in_view, call); },   \
        [&] { return over(plain, call); });                                     \
  }
    THRUST_CALLS(VISIT)
#undef VISIT
  }

 private:
  std::size_t size_;
  device_buffer<T> inputs_{0};
  device_buffer<unsigned> indices_{0};

 public:
  device_buffer<T> outputs{4 * size_};
};

}  // namespace thrust_algorithms

#endif  // HSTDEV_TESTS_SUPPORT_THRUST_ALGORITHMS_HPP
