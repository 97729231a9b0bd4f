/// @file
/// Makes Thrust's algorithms run on the side of a view's iterators. `<hstdev/hstdev.hpp>` leaves it
/// out, since Thrust is slow to parse. Include the header of each algorithm as usual.
/// ```cpp
/// const float sum = thrust::reduce(values.begin(), values.end());
/// ```

#ifndef HSTDEV_THRUST_HPP
#define HSTDEV_THRUST_HPP

#include <hstdev/detail/thrust/unwrap.hpp>
#include <hstdev/view.hpp>

#include <thrust/iterator/iterator_traits.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <type_traits>

/// @cond
template <class T, hstdev::HDC Side>
struct thrust::iterator_system<hstdev::detail::iterators::side_iterator<T, Side>> {
  using type = std::conditional_t<Side == hstdev::HDC::Hst, thrust::host_system_tag,
                                  thrust::device_system_tag>;
};

// Some adaptors, such as transform_iterator, pass on only the category.
template <>
struct thrust::detail::iterator_category_to_system<hstdev::detail::iterators::gpu_category> {
  using type = thrust::device_system_tag;
};

template <class T, hstdev::HDC Side>
struct thrust::proclaim_contiguous_iterator<hstdev::detail::iterators::side_iterator<T, Side>>
    : std::bool_constant<Side != hstdev::HDC::Dev> {};
/// @endcond

#endif  // HSTDEV_THRUST_HPP
