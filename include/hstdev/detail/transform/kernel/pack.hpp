// A pack is several neighbouring elements, which a GPU thread moves with one instruction.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_PACK_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_PACK_HPP

#include <hstdev/detail/trait/toolkit_types.hpp>
#include <hstdev/detail/transform/kernel/access.hpp>

#include <type_traits>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   13 __FILE__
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

template <size_t Width, class F, class Out, class... In>
HSTDEV_DEVICE void transform_pack(F& f, Out* out, const pack<In, Width>&... in) {
  constexpr bool at_once = assignment_only_overwrites<Out, decltype(f(in.elements[0]...))>;
  pack<Out, Width> result;
  Out* const target = at_once ? result.elements : out;
  HSTDEV_DETAIL_UNROLL
  for (size_t i = 0; i < Width; ++i) target[i] = f(in.elements[i]...);
  if constexpr (at_once && sizeof(Out) == 1) {
    for (bits_of<Out>& byte : result.raw) forget_origin(byte.parts[0]);
  }
  if constexpr (at_once) store_aligned(reinterpret_cast<decltype(result.bits)*>(out), result.bits);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_PACK_HPP
