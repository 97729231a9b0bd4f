// Layouts that no mdspan has of its own.

#ifndef HSTDEV_TESTS_LAYOUTS_HPP
#define HSTDEV_TESTS_LAYOUTS_HPP

#include <hstdev/view.hpp>

#include <array>
#include <cstddef>
#include <cuda/std/array>

// Strides of any sign and an offset, as in cuda::layout_stride_relaxed, which is in no toolkit yet.
// Without `ShowsStrides`, nothing tells the layout from an arbitrary function of the indices.
template <bool ShowsStrides>
struct layout_any_strides {
  template <class Extents>
  class mapping {
   public:
    using extents_type = Extents;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = typename Extents::rank_type;
    using layout_type = layout_any_strides;
    using strides_type = cuda::std::array<std::ptrdiff_t, Extents::rank()>;

    mapping() = default;

    // The lowest element is at the offset 0.
    mapping(const Extents& extents, const strides_type& strides)
        : extents_(extents), strides_(strides) {
      for (rank_type r = 0; r < Extents::rank(); ++r) {
        const std::ptrdiff_t reach =
            strides[r] * (static_cast<std::ptrdiff_t>(extents.extent(r)) - 1);
        if (reach < 0) offset_ -= reach;
        span_ += static_cast<index_type>(reach < 0 ? -reach : reach);
      }
    }

    template <class... Indices>
    HSTDEV_HOST_DEVICE constexpr index_type operator()(Indices... indices) const {
      std::ptrdiff_t sum = offset_;
      rank_type r = 0;
      ((sum += strides_[r++] * static_cast<std::ptrdiff_t>(indices)), ...);
      return static_cast<index_type>(sum);
    }

    HSTDEV_HOST_DEVICE constexpr const Extents& extents() const { return extents_; }
    HSTDEV_HOST_DEVICE constexpr index_type required_span_size() const { return span_; }
    HSTDEV_HOST_DEVICE constexpr std::ptrdiff_t stride(rank_type r) const { return strides_[r]; }
    HSTDEV_HOST_DEVICE constexpr std::ptrdiff_t offset() const { return offset_; }
    HSTDEV_HOST_DEVICE constexpr strides_type strides() const
      requires ShowsStrides
    {
      return strides_;
    }

    HSTDEV_HOST_DEVICE static constexpr bool is_always_unique() { return false; }
    HSTDEV_HOST_DEVICE static constexpr bool is_always_exhaustive() { return false; }
    HSTDEV_HOST_DEVICE static constexpr bool is_always_strided() { return false; }
    HSTDEV_HOST_DEVICE static constexpr bool is_unique() { return false; }
    HSTDEV_HOST_DEVICE static constexpr bool is_exhaustive() { return false; }
    HSTDEV_HOST_DEVICE static constexpr bool is_strided() { return false; }

    bool operator==(const mapping&) const = default;

   private:
    Extents extents_;
    strides_type strides_{};
    std::ptrdiff_t offset_ = 0;
    index_type span_ = 1;
  };
};

using layout_relaxed = layout_any_strides<true>;
using layout_opaque = layout_any_strides<false>;

template <std::size_t Rank>
using shape = cuda::std::dextents<std::size_t, Rank>;

// Calls `visit` with each index, as a std::array.
template <class Extents, class Visit>
void for_each_index(const Extents& extents, Visit visit) {
  constexpr std::size_t rank = Extents::rank();
  std::size_t count = 1;
  for (std::size_t r = 0; r < rank; ++r) count *= extents.extent(r);
  for (std::array<std::size_t, rank> index{}; count > 0; --count) {
    visit(index);
    for (std::size_t r = 0; r < rank && ++index[r] == extents.extent(r); ++r) index[r] = 0;
  }
}

#endif  // HSTDEV_TESTS_LAYOUTS_HPP
