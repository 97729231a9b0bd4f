// libcu++'s tuple protocol for hstdev_array. Its headers are too slow to parse for the core.

#ifndef HSTDEV_DETAIL_ARRAY_CUDA_TUPLE_HPP
#define HSTDEV_DETAIL_ARRAY_CUDA_TUPLE_HPP

#include <hstdev/array.hpp>

#include <cuda/std/array>

template <class T, size_t N>
struct cuda::std::tuple_size<hstdev::hstdev_array<T, N>> : cuda::std::integral_constant<size_t, N> {
};

template <size_t I, class T, size_t N>
struct cuda::std::tuple_element<I, hstdev::hstdev_array<T, N>>
    : ::std::tuple_element<I, hstdev::hstdev_array<T, N>> {};

#endif  // HSTDEV_DETAIL_ARRAY_CUDA_TUPLE_HPP
