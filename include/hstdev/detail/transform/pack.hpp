// Several neighbouring elements, which a GPU thread moves with one instruction.

#ifndef HSTDEV_DETAIL_TRANSFORM_PACK_HPP
#define HSTDEV_DETAIL_TRANSFORM_PACK_HPP

#include <hstdev/tags.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace hstdev::detail {

inline constexpr size_t widest_access = 16;

template <class T>
inline constexpr bool is_packable =
    std::is_trivially_copyable_v<T> && !std::is_volatile_v<T> && widest_access % sizeof(T) == 0;

// As many elements as fill the widest access for the largest of `Ts`, or 0 for no packs. The packs
// of smaller types are narrower, so that a warp still covers one unbroken range of each view.
template <class... Ts>
HSTDEV_HOST_DEVICE constexpr size_t pack_width() {
  size_t largest = 1;
  ((largest = sizeof(Ts) > largest ? sizeof(Ts) : largest), ...);
  return (is_packable<Ts> && ...) ? widest_access / largest : 0;
}

// As CUDA's uint2 and uint4, which a plain compiler does not have.
template <size_t Count>
struct alignas(4 * Count) words {
  unsigned word[Count];
};

// The type that one instruction moves.
template <size_t Bytes>
using access_type = std::conditional_t<
    Bytes == 16, words<4>,
    std::conditional_t<
        Bytes == 8, words<2>,
        std::conditional_t<Bytes == 4, unsigned,
                           std::conditional_t<Bytes == 2, unsigned short, unsigned char>>>>;

template <class Access>
HSTDEV_DEVICE Access load_aligned(const Access* address) {
  return *address;
}

template <class Access>
HSTDEV_DEVICE void store_aligned(Access* address, Access value) {
  *address = value;
}

#if HSTDEV_DETAIL_HAS_CACHE_HINTS
// The neighbours of a load are about to be read, and a result is not read again.
HSTDEV_DEVICE inline words<4> load_aligned(const words<4>* address) {
  words<4> value;
  asm volatile("ld.global.L2::256B.v4.u32 {%0, %1, %2, %3}, [%4];"
               : "=r"(value.word[0]), "=r"(value.word[1]), "=r"(value.word[2]), "=r"(value.word[3])
               : "l"(__cvta_generic_to_global(address)));
  return value;
}

HSTDEV_DEVICE inline void store_aligned(words<4>* address, words<4> value) {
  asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};"
               :
               : "l"(__cvta_generic_to_global(address)), "r"(value.word[0]), "r"(value.word[1]),
                 "r"(value.word[2]), "r"(value.word[3])
               : "memory");
}
#endif

// The word that starts `bytes` % 4 bytes into `low` and goes on in `high`.
HSTDEV_DEVICE inline unsigned funnel_shift(unsigned low, unsigned high, unsigned bytes) {
  HSTDEV_ON_DEVICE(return __funnelshift_r(low, high, 8 * bytes);)
  HSTDEV_ON_HOST(return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> bytes % 4 * 8);)
}

// Reads the two aligned pieces that an access straddles, and shifts them together. Up to
// sizeof(Access) - 1 bytes on either side are read too, so those must be part of the view.
template <class Access>
HSTDEV_DEVICE Access load_shifted(const void* address) {
  constexpr unsigned size = sizeof(Access);
  const auto shift = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % size);
  const auto* aligned = reinterpret_cast<const Access*>(static_cast<const char*>(address) - shift);
  // Without a shift the second piece is another thread's, which may be writing it in place.
  const Access pieces[] = {load_aligned(aligned), load_aligned(aligned + (shift == 0 ? 0 : 1))};

  constexpr unsigned count = (size + 3) / 4;
  unsigned both[2 * count] = {};
  std::memcpy(both, pieces, sizeof pieces);
  // Whole words move by selects, since an index known only at run time would leave the registers.
  for (unsigned step = count / 2; step > 0; step /= 2) {
    for (unsigned i = 0; i < count + step; ++i) {
      both[i] = (shift & (4 * step)) != 0 ? both[i + step] : both[i];
    }
  }
  for (unsigned i = 0; i < count; ++i) both[i] = funnel_shift(both[i], both[i + 1], shift);

  Access value;
  std::memcpy(&value, both, size);
  return value;
}

// A union, so that `T` needs no default constructor.
template <class T, size_t Width>
union pack {
  using access = access_type<sizeof(T) * Width>;

  access bits;
  T elements[Width];

  HSTDEV_DEVICE explicit pack(access value = {}) : bits(value) {}
};

template <size_t Width, bool Aligned, class T>
HSTDEV_DEVICE pack<T, Width> load_pack(const T* first) {
  using access = typename pack<T, Width>::access;
  if constexpr (Aligned) {
    return pack<T, Width>(load_aligned(reinterpret_cast<const access*>(first)));
  } else {
    return pack<T, Width>(load_shifted<access>(first));
  }
}

template <class T, size_t Width>
HSTDEV_DEVICE void store_pack(T* first, const pack<T, Width>& values) {
  store_aligned(reinterpret_cast<typename pack<T, Width>::access*>(first), values.bits);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_PACK_HPP
