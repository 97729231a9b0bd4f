// The loads and stores with which a GPU thread moves elements as bits, several at a time.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_ACCESS_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_ACCESS_HPP

#include <hstdev/tags.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace hstdev::detail {

inline constexpr size_t widest_access = 16;

// As CUDA's uint2 and uint4, which a plain compiler does not have.
template <size_t Count>
struct alignas(4 * Count) words {
  unsigned word[Count];
};

// The type that one instruction moves.
template <size_t Bytes>
using access_type = std::conditional_t<
    Bytes >= 16, words<4>,
    std::conditional_t<
        Bytes == 8, words<2>,
        std::conditional_t<Bytes == 4, unsigned,
                           std::conditional_t<Bytes == 2, unsigned short, unsigned char>>>>;

template <class T>
inline constexpr bool is_only_bits = std::is_trivially_copyable_v<T> && !std::is_volatile_v<T>;

// Room for a `T` that needs none of its constructors.
template <class T>
struct alignas(T) bits_of {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be that very type
  access_type<alignof(T)> parts[sizeof(T) / sizeof(access_type<alignof(T)>)];
};

template <class T>
HSTDEV_DEVICE bits_of<T> load_bits(const T* element) {
  return *reinterpret_cast<const bits_of<T>*>(element);
}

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

// As floats: for an integer operand, nvcc (13.0) takes time exponential in the steps that made it.
HSTDEV_DEVICE inline void store_aligned(words<4>* address, words<4> value) {
  asm volatile("st.global.cs.v4.f32 [%0], {%1, %2, %3, %4};"
               :
               : "l"(__cvta_generic_to_global(address)), "f"(__uint_as_float(value.word[0])),
                 "f"(__uint_as_float(value.word[1])), "f"(__uint_as_float(value.word[2])),
                 "f"(__uint_as_float(value.word[3]))
               : "memory");
}
#endif

HSTDEV_DEVICE inline void prefetch([[maybe_unused]] const volatile void* address) {
#if HSTDEV_DETAIL_HAS_CACHE_HINTS
  asm volatile("prefetch.L2 [%0];" : : "l"(address));
#endif
}

// The word that starts `bytes` % 4 bytes into `low` and goes on in `high`.
HSTDEV_DEVICE inline unsigned funnel_shift(unsigned low, unsigned high, unsigned bytes) {
  HSTDEV_ON_DEVICE(return __funnelshift_r(low, high, 8 * bytes);)
  HSTDEV_ON_HOST(return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> bytes % 4 * 8);)
}

// A load that is under way. A thread waits only when it calls `get`, so it starts all loads first.
template <class Access, bool Aligned>
struct load {
  Access piece;

  HSTDEV_DEVICE void start(const void* address) {
    piece = load_aligned(static_cast<const Access*>(address));
  }

  HSTDEV_DEVICE Access get() const { return piece; }
};

// Reads the two aligned pieces that an access straddles, and shifts them together. Up to
// sizeof(Access) - 1 bytes on either side are read too, so those must be part of the view.
template <class Access>
struct load<Access, false> {
  Access pieces[2];
  unsigned shift;

  HSTDEV_DEVICE void start(const void* address) {
    shift = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % sizeof(Access));
    const auto* first = reinterpret_cast<const Access*>(static_cast<const char*>(address) - shift);
    pieces[0] = load_aligned(first);
    // Without a shift the second piece is another thread's, which may be writing it in place.
    pieces[1] = load_aligned(first + (shift == 0 ? 0 : 1));
  }

  HSTDEV_DEVICE Access get() const {
    constexpr unsigned count = (sizeof(Access) + 3) / 4;
    unsigned both[2 * count] = {};
    std::memcpy(both, pieces, sizeof pieces);
    // Whole words move by selects: an index known only at run time would leave the registers.
    for (unsigned step = count / 2; step > 0; step /= 2) {
      for (unsigned i = 0; i < count + step; ++i) {
        both[i] = (shift & (4 * step)) != 0 ? both[i + step] : both[i];
      }
    }
    for (unsigned i = 0; i < count; ++i) both[i] = funnel_shift(both[i], both[i + 1], shift);

    Access value;
    std::memcpy(&value, both, sizeof value);
    return value;
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_ACCESS_HPP
