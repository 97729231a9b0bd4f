// What the three views share.

#ifndef HSTDEV_DETAIL_VIEW_BASIC_VIEW_HPP
#define HSTDEV_DETAIL_VIEW_BASIC_VIEW_HPP

#include <hstdev/detail/view/accessor.hpp>
#include <hstdev/detail/view/iterator.hpp>
#include <hstdev/detail/view/mdspan.hpp>

#include <type_traits>

// A namespace of its own, so that a view as an argument finds no function of `detail`.
namespace hstdev::detail::views {

template <class T, size_t Rank, class Layout, HDC Side>
using side_mdspan =
    cuda::std::mdspan<T, cuda::std::dextents<size_t, Rank>, Layout, side_accessor<T, Side>>;

template <class Mapping>
concept always_contiguous = Mapping::is_always_exhaustive() && Mapping::is_always_unique();

template <class T, size_t Rank, class Layout, HDC Side>
class basic_view : public side_mdspan<T, Rank, Layout, Side> {
  static_assert(
      Side == HDC::Hst || !mdspan_is_miscompiled,
      "hstdev: nvcc 12.9 would give this view another layout on the device. Include hstdev "
      "before Thrust, CUB and <cuda/std/mdspan>, or pass "
      "-D_CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS");

  using base = side_mdspan<T, Rank, Layout, Side>;
  using iterator_type = iterators::side_iterator<T, Side>;

 public:
  using base::base;
  basic_view() = default;
  HSTDEV_HOST_DEVICE constexpr basic_view(const base& slice) noexcept : base(slice) {}

  // A plain mdspan does not say where its memory is. These two do not go through the accessor,
  // since the mdspan of CCCL 2 would make them implicit.
  template <element_converts_to<T> U, class Extents, class L>
    requires std::is_constructible_v<typename base::mapping_type,
                                     typename L::template mapping<Extents>>
  HSTDEV_HOST_DEVICE explicit constexpr basic_view(const cuda::std::mdspan<U, Extents, L>& plain)
      : base(plain.data_handle(), typename base::mapping_type(plain.mapping())) {}

  template <class U, class Extents, class L>
    requires element_converts_to<T, U> &&
             std::is_constructible_v<typename L::template mapping<Extents>,
                                     typename base::mapping_type>
  HSTDEV_HOST_DEVICE explicit constexpr operator cuda::std::mdspan<U, Extents, L>() const {
    return {this->data_handle(), typename L::template mapping<Extents>(this->mapping())};
  }

  HSTDEV_HOST_DEVICE constexpr iterator_type begin() const noexcept
    requires always_contiguous<typename base::mapping_type>
  {
    return this->data_handle();
  }

  HSTDEV_HOST_DEVICE constexpr iterator_type end() const noexcept
    requires always_contiguous<typename base::mapping_type>
  {
    return this->data_handle() + this->size();
  }

 protected:
  static constexpr side_mdspan<T, 1, cuda::std::layout_right, Side> over(T* data, size_t size) {
    return {data, cuda::std::dextents<size_t, 1>(size)};
  }
};

}  // namespace hstdev::detail::views

#endif  // HSTDEV_DETAIL_VIEW_BASIC_VIEW_HPP
