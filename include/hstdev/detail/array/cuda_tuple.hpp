// libcu++'s tuple protocol for hstdev_array. Its headers are too slow to parse for the core.

#ifndef HSTDEV_DETAIL_ARRAY_CUDA_TUPLE_HPP
#define HSTDEV_DETAIL_ARRAY_CUDA_TUPLE_HPP

#include <hstdev/array.hpp>

#include <cuda/std/array>

// Reopened, since nvcc garbles a qualified name here once a using-directive shows another `cuda`.
namespace cuda::std {

template <class T, size_t N>
struct tuple_size<hstdev::hstdev_array<T, N>> : integral_constant<size_t, N> {};

template <size_t I, class T, size_t N>
struct tuple_element<I, hstdev::hstdev_array<T, N>>
    : ::std::tuple_element<I, hstdev::hstdev_array<T, N>> {};

}  // namespace cuda::std

#endif  // HSTDEV_DETAIL_ARRAY_CUDA_TUPLE_HPP
