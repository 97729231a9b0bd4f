/// @file
/// Views that know on which side their memory is. They need libcu++'s headers.

#ifndef HSTDEV_VIEW_HPP
#define HSTDEV_VIEW_HPP

#include <hstdev/detail/guard/wrong_side.hpp>
#include <hstdev/hdc.hpp>

#include <cuda/std/mdspan>
#include <span>
#include <type_traits>

namespace hstdev {
namespace detail {

template <class T, HDC Side>
struct side_accessor {
  static constexpr HDC hdc = Side;

  using offset_policy = side_accessor;
  using element_type = T;
  using reference = T&;
  using data_handle_type = T*;

  side_accessor() = default;

  template <class Other>
    requires std::is_convertible_v<Other (*)[], T (*)[]>
  HSTDEV_HOST_DEVICE constexpr side_accessor(side_accessor<Other, Side> /*other*/) noexcept {}

  HSTDEV_HOST_DEVICE constexpr T& access(T* data, size_t index) const noexcept {
    if (!HSTDEV_DETAIL_IS_CONSTANT_EVALUATED()) {
      if constexpr (Side == HDC::Hst) {
        touch_host_memory<T>();
      } else {
        touch_device_memory<T>();
      }
    }
    return data[index];
  }

  HSTDEV_HOST_DEVICE constexpr T* offset(T* data, size_t index) const noexcept {
    return data + index;
  }
};

template <class T, size_t Rank, class Layout, HDC Side>
using side_mdspan =
    cuda::std::mdspan<T, cuda::std::dextents<size_t, Rank>, Layout, side_accessor<T, Side>>;

// Either view, or a slice of one, which is a plain mdspan with the same accessor.
template <class View>
concept view = std::is_same_v<typename View::accessor_type,
                              side_accessor<typename View::element_type, View::accessor_type::hdc>>;

}  // namespace detail

/// @addtogroup views
/// @{

/// A `cuda::std::mdspan` over host memory. It can be copied and sized anywhere, but touching an
/// element in device code fails the build.
/// ```cpp
/// std::vector<float> values(6);
/// const hstdev::host_view<float> flat(values);
/// const hstdev::host_view<float, 2> matrix(values.data(), 2, 3);
/// matrix(1, 2) = 7.0F;
/// ```
template <class T, size_t Rank = 1, class Layout = cuda::std::layout_right>
class host_view : public detail::side_mdspan<T, Rank, Layout, HDC::Hst> {
  using base = detail::side_mdspan<T, Rank, Layout, HDC::Hst>;

 public:
  /// The side of the memory, whatever the element is.
  static constexpr HDC hdc = HDC::Hst;

  /// @cond
  using base::base;
  host_view() = default;
  HSTDEV_HOST_DEVICE constexpr host_view(const base& slice) noexcept : base(slice) {}
  /// @endcond

  /// A view of any contiguous range that a `std::span<T>` can be made from.
  template <class Range>
    requires(Rank == 1 && std::is_convertible_v<Range, std::span<T>>)
  constexpr host_view(Range&& range) : base(host_view::over(static_cast<Range&&>(range))) {}

 private:
  static constexpr detail::side_mdspan<T, 1, cuda::std::layout_right, HDC::Hst> over(
      std::span<T> range) {
    return {range.data(), cuda::std::dextents<size_t, 1>(range.size())};
  }
};

/// A `cuda::std::mdspan` over memory that the GPU can reach. It can be copied and sized anywhere,
/// but touching an element in host code fails the build, in a `.cpp` file too.
/// ```cpp
/// __global__ void scale(hstdev::device_view<float> values, float factor) {
///   const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
///   if (i < values.size()) values(i) *= factor;
/// }
/// ```
template <class T, size_t Rank = 1, class Layout = cuda::std::layout_right>
class device_view : public detail::side_mdspan<T, Rank, Layout, HDC::Dev> {
  using base = detail::side_mdspan<T, Rank, Layout, HDC::Dev>;

 public:
  /// The side of the memory, whatever the element is.
  static constexpr HDC hdc = HDC::Dev;

  /// @cond
  using base::base;
  device_view() = default;
  HSTDEV_HOST_DEVICE constexpr device_view(const base& slice) noexcept : base(slice) {}
  /// @endcond
};

/// @}

/// @cond
template <class T, class... Extents>
  requires(sizeof...(Extents) > 0 && (std::is_integral_v<Extents> && ...))
host_view(T*, Extents...) -> host_view<T, sizeof...(Extents)>;

template <class T, class... Extents>
  requires(sizeof...(Extents) > 0 && (std::is_integral_v<Extents> && ...))
device_view(T*, Extents...) -> device_view<T, sizeof...(Extents)>;

template <class Range>
host_view(Range&&) -> host_view<std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>>;
/// @endcond

}  // namespace hstdev

#endif  // HSTDEV_VIEW_HPP
