/// @file
/// Views that know on which side their memory is. They need libcu++'s headers.

#ifndef HSTDEV_VIEW_HPP
#define HSTDEV_VIEW_HPP

#include <hstdev/detail/view/basic_view.hpp>
#include <hstdev/detail/view/invoke.hpp>
#include <hstdev/detail/view/mdspan.hpp>
#include <hstdev/detail/view/sources.hpp>
#include <hstdev/hdc.hpp>

#include <span>
#include <type_traits>

namespace hstdev {

/// @addtogroup views
/// @{

/// A `cuda::std::mdspan` over host memory. It can be copied and sized anywhere, but touching an
/// element in device code fails the build. If its layout is always contiguous, it has `begin()` and
/// `end()`, which go through the elements in the order of their addresses.
/// ```cpp
/// std::vector<float> values(6);
/// const hstdev::host_view<float> flat(values);
/// const hstdev::host_view<float, 2> matrix(values.data(), 2, 3);
/// matrix(1, 2) = 7.0F;
/// ```
template <class T, size_t Rank = 1, class Layout = cuda::std::layout_right>
class host_view : public detail::views::basic_view<T, Rank, Layout, HDC::Hst> {
  using base = detail::views::basic_view<T, Rank, Layout, HDC::Hst>;

 public:
  /// The side of the memory, whatever the element is.
  static constexpr HDC hdc = HDC::Hst;

  /// @cond
  using base::base;
  host_view() = default;
  /// @endcond

  /// A view of any contiguous range that a `std::span<T>` can be made from, unless it is a
  /// `cuda::device_buffer`.
  template <class Range>
    requires(Rank == 1 && detail::host_range_of<Range, T>)
  constexpr host_view(Range&& range) : base(host_view::over_span(static_cast<Range&&>(range))) {}

 private:
  static constexpr auto over_span(std::span<T> range) {
    return base::over(range.data(), range.size());
  }
};

/// A `cuda::std::mdspan` over memory that the GPU can reach. It can be copied and sized anywhere,
/// but touching an element in host code fails the build, in a `.cpp` file too. It has `begin()` and
/// `end()` where a hstdev::host_view has, and is also made from a `cuda::device_mdspan`.
/// ```cpp
/// __global__ void scale(hstdev::device_view<float> values, float factor) {
///   const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
///   if (i < values.size()) values(i) *= factor;
/// }
/// ```
template <class T, size_t Rank = 1, class Layout = cuda::std::layout_right>
class device_view : public detail::views::basic_view<T, Rank, Layout, HDC::Dev> {
  using base = detail::views::basic_view<T, Rank, Layout, HDC::Dev>;

 public:
  /// The side of the memory, whatever the element is.
  static constexpr HDC hdc = HDC::Dev;

  /// @cond
  using base::base;
  device_view() = default;
  /// @endcond

  /// A view of a `thrust::device_vector` or a `cuda::device_buffer`.
  template <class Container>
    requires(Rank == 1 && detail::device_container_of<Container, T>)
  device_view(Container& container)
      : base(base::over(detail::raw_pointer(container.data()), container.size())) {}

  /// A view from a `thrust::device_ptr`, with extents or a mapping.
  template <detail::thrust_device_pointer Pointer, class... Shape>
    requires std::is_constructible_v<base, detail::pointee_of<Pointer>*, const Shape&...>
  HSTDEV_HOST_DEVICE explicit device_view(Pointer pointer, const Shape&... shape)
      : base(pointer.get(), shape...) {}
};

/// A `cuda::std::mdspan` over memory that both sides can reach, such as pinned or managed memory.
/// It converts to either of the other views, and has `begin()` and `end()` where they have.
/// ```cpp
/// const hstdev::managed_view<int> values(pinned, count);
/// hstdev::transform(values, plus{}, values, values);
/// ```
template <class T, size_t Rank = 1, class Layout = cuda::std::layout_right>
class managed_view : public detail::views::basic_view<T, Rank, Layout, HDC::HstDev> {
  using base = detail::views::basic_view<T, Rank, Layout, HDC::HstDev>;

 public:
  /// The sides of the memory, whatever the element is.
  static constexpr HDC hdc = HDC::HstDev;

  /// @cond
  using base::base;
  managed_view() = default;
  /// @endcond
};

/// @}

/// @cond
template <class T, class... Extents>
  requires detail::integers<Extents...>
host_view(T*, Extents...) -> host_view<T, sizeof...(Extents)>;

template <class T, class... Extents>
  requires detail::integers<Extents...>
device_view(T*, Extents...) -> device_view<T, sizeof...(Extents)>;

template <class T, class... Extents>
  requires detail::integers<Extents...>
managed_view(T*, Extents...) -> managed_view<T, sizeof...(Extents)>;

template <class T, class Extents, class Layout, class Accessor>
host_view(const cuda::std::mdspan<T, Extents, Layout, Accessor>&)
    -> host_view<T, Extents::rank(), Layout>;

template <class T, class Extents, class Layout, class Accessor>
device_view(const cuda::std::mdspan<T, Extents, Layout, Accessor>&)
    -> device_view<T, Extents::rank(), Layout>;

template <class T, class Extents, class Layout, class Accessor>
managed_view(const cuda::std::mdspan<T, Extents, Layout, Accessor>&)
    -> managed_view<T, Extents::rank(), Layout>;

template <class Range>
host_view(Range&&) -> host_view<std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>>;

template <detail::device_container Container>
device_view(Container&) -> device_view<detail::pointee_of<detail::data_of<Container>>>;

template <detail::thrust_device_pointer Pointer, class... Extents>
  requires detail::integers<Extents...>
device_view(Pointer, Extents...) -> device_view<detail::pointee_of<Pointer>, sizeof...(Extents)>;
/// @endcond

}  // namespace hstdev

/// @cond
template <hstdev::detail::view View>
inline constexpr bool std::ranges::enable_borrowed_range<View> = true;

template <hstdev::detail::view View>
inline constexpr bool std::ranges::enable_view<View> = true;
/// @endcond

#endif  // HSTDEV_VIEW_HPP
