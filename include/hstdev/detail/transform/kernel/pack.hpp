// A pack is several neighbouring elements, which a GPU thread moves with one instruction.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_PACK_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_PACK_HPP

#include <hstdev/detail/trait/toolkit_types.hpp>
#include <hstdev/detail/transform/kernel/access.hpp>

#include <cstring>
#include <type_traits>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   14 __FILE__
#endif

namespace hstdev::detail {

// As many elements as fill the widest access for the largest of `Ts`, or 0 for no packs. The packs
// of smaller types are narrower, so that a warp still covers one unbroken range of each view.
template <class... Ts>
constexpr size_t pack_width() {
  size_t largest = 1;
  ((largest = sizeof(Ts) > largest ? sizeof(Ts) : largest), ...);
  const bool all_fit = ((is_only_bits<Ts> && widest_access % sizeof(Ts) == 0) && ...);
  return all_fit ? widest_access / largest : 0;
}

// A union, so that `T` needs no default constructor.
template <class T, size_t Width>
union pack {
  using access = access_type<sizeof(T) * Width>;

  access bits;
  bits_of<T> raw[Width];
  T elements[Width];

  HSTDEV_DEVICE explicit pack(access value = {}) : bits(value) {}
};

// The `Count` packs that a thread takes from an input, `Step` elements apart. An input that
// `repeats` has one element for the whole row.
template <class T, size_t Width, bool Aligned, size_t Count, size_t Step>
class input_packs {
 public:
  HSTDEV_DEVICE input_packs(const T* first, bool repeats) : repeats_(repeats) {
    if (repeats) {
      element_ = detail::load_bits(first);
    } else {
      for (size_t i = 0; i < Count; ++i) loads_[i].start(first + i * Step);
    }
  }

  HSTDEV_DEVICE pack<T, Width> operator[](size_t i) const {
    pack<T, Width> copies;
    for (bits_of<T>& copy : copies.raw) copy = element_;
    return pack<T, Width>(repeats_ ? copies.bits : loads_[i].get());
  }

 private:
  load<typename pack<T, Width>::access, Aligned> loads_[Count] = {};
  bits_of<T> element_ = {};
  bool repeats_;
};

// Anyone else's operator= may keep a part of the old value, or need the element's own address.
template <class Out, class Result>
inline constexpr bool assignment_only_overwrites =
    std::is_scalar_v<Out> || std::is_trivially_assignable_v<Out&, Result> ||
    toolkit::rule_of<Out> == toolkit::rule::both;

// Joins bytes by a sum. For `|`, which is what a union of bytes becomes, nvcc (13.0) takes time
// exponential in the steps that made them.
template <size_t Width>
class byte_joiner {
 public:
  HSTDEV_DEVICE void put(size_t i, unsigned byte) { sums_[i / 4] += byte * (1U << i % 4 * 8); }

  HSTDEV_DEVICE void store_at(void* out) const {
    access_type<Width> joined;
    std::memcpy(&joined, sums_, sizeof joined);
    store_aligned(static_cast<access_type<Width>*>(out), joined);
  }

 private:
  unsigned sums_[(Width + 3) / 4] = {};
};

template <size_t Width, class F, class Out, class... In>
HSTDEV_DEVICE void transform_pack(F& f, Out* out, const pack<In, Width>&... in) {
  if constexpr (!assignment_only_overwrites<Out, decltype(f(in.elements[0]...))>) {
    HSTDEV_DETAIL_UNROLL
    for (size_t i = 0; i < Width; ++i) out[i] = f(in.elements[i]...);
  } else if constexpr (sizeof(Out) == 1) {
    byte_joiner<Width> result;
    HSTDEV_DETAIL_UNROLL
    for (size_t i = 0; i < Width; ++i) {
      pack<Out, 1> byte;
      byte.elements[0] = f(in.elements[i]...);
      result.put(i, byte.bits);
    }
    result.store_at(out);
  } else {
    pack<Out, Width> result;
    HSTDEV_DETAIL_UNROLL
    for (size_t i = 0; i < Width; ++i) result.elements[i] = f(in.elements[i]...);
    store_aligned(reinterpret_cast<decltype(result.bits)*>(out), result.bits);
  }
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_PACK_HPP
