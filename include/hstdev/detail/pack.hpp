// Several neighbouring elements, which a GPU thread moves with one instruction.

#ifndef HSTDEV_DETAIL_PACK_HPP
#define HSTDEV_DETAIL_PACK_HPP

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

// The built-in type that one instruction moves.
template <size_t Bytes>
using access_type = std::conditional_t<
    Bytes == 16, uint4,
    std::conditional_t<
        Bytes == 8, uint2,
        std::conditional_t<Bytes == 4, unsigned,
                           std::conditional_t<Bytes == 2, unsigned short, unsigned char>>>>;

template <class Access>
__device__ Access load_aligned(const Access* address) {
  return *address;
}

template <class Access>
__device__ void store_aligned(Access* address, Access value) {
  *address = value;
}

#if HSTDEV_DETAIL_HAS_CACHE_HINTS
// The neighbours of a load are about to be read, and a result is not read again.
__device__ inline uint4 load_aligned(const uint4* address) {
  uint4 value;
  asm volatile("ld.global.L2::256B.v4.u32 {%0, %1, %2, %3}, [%4];"
               : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
               : "l"(__cvta_generic_to_global(address)));
  return value;
}

__device__ inline void store_aligned(uint4* address, uint4 value) {
  asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};"
               :
               : "l"(__cvta_generic_to_global(address)), "r"(value.x), "r"(value.y), "r"(value.z),
                 "r"(value.w)
               : "memory");
}
#endif

// Reads the two aligned pieces that an access straddles, and shifts them together. Up to
// sizeof(Access) - 1 bytes on either side are read too, so those must be part of the view.
template <class Access>
__device__ Access load_shifted(const void* address) {
  constexpr unsigned size = sizeof(Access);
  const auto shift = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % size);
  const auto* aligned = reinterpret_cast<const Access*>(static_cast<const char*>(address) - shift);
  // Without a shift the second piece is another thread's, which may be writing it in place.
  const Access pieces[] = {load_aligned(aligned), load_aligned(aligned + (shift == 0 ? 0 : 1))};

  constexpr unsigned count = (size + 3) / 4;
  unsigned words[2 * count] = {};
  std::memcpy(words, pieces, sizeof pieces);
  // Whole words move by selects, since an index known only at run time would leave the registers.
  for (unsigned step = count / 2; step > 0; step /= 2) {
    for (unsigned i = 0; i < count + step; ++i) {
      words[i] = (shift & (4 * step)) != 0 ? words[i + step] : words[i];
    }
  }
  for (unsigned i = 0; i < count; ++i)
    words[i] = __funnelshift_r(words[i], words[i + 1], 8 * shift);

  Access value;
  std::memcpy(&value, words, size);
  return value;
}

// A union, so that `T` needs no default constructor.
template <class T, size_t Width>
union pack {
  using access = access_type<sizeof(T) * Width>;

  access bits;
  T elements[Width];

  __device__ explicit pack(access value = {}) : bits(value) {}
};

template <size_t Width, bool Aligned, class T>
__device__ pack<T, Width> load_pack(const T* first) {
  using access = typename pack<T, Width>::access;
  if constexpr (Aligned) {
    return pack<T, Width>(load_aligned(reinterpret_cast<const access*>(first)));
  } else {
    return pack<T, Width>(load_shifted<access>(first));
  }
}

template <class T, size_t Width>
__device__ void store_pack(T* first, const pack<T, Width>& values) {
  store_aligned(reinterpret_cast<typename pack<T, Width>::access*>(first), values.bits);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_PACK_HPP
