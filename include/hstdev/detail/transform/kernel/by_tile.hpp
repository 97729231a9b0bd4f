// The kernel for transposed inputs.
//
// A block has a square of the two innermost loops. It copies that from each input to shared memory,
// in the direction in which the input is contiguous, and then works along the output's rows.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_TILE_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_TILE_HPP

#include <hstdev/detail/transform/kernel/access.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

#include <type_traits>
#include <utility>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   17 __FILE__
#endif

namespace hstdev::detail {

// At 255 registers a thread, the most that any function can take, this many still launch.
inline constexpr unsigned usual_block = 256;

// The side of the tiles, or 0 for none. They pass through the registers, and must fit into the
// 48 KiB of shared memory that any block gets.
template <class... In>
constexpr unsigned tile_side() {
  const size_t registers = (size_t{0} + ... + pieces_of(4, sizeof(In)));
  return !(is_only_bits<In> && ...) ? 0 : registers <= 2 ? 64 : registers <= 10 ? 32 : 0;
}

// The spare column puts the elements of a column into different banks.
template <size_t Position, class T, unsigned Side>
struct tile {
  bits_of<T> elements[Side * (Side + 1)];
};

// The elements of a tile that one thread moves: one from every few lines. A line is a row of the
// tile or, for a transposed input, a column. The constructor starts the loads, and waits for none.
template <class T, unsigned Side>
class tile_share {
 public:
  template <class Square, class In>
  HSTDEV_DEVICE tile_share(const Square& square, unsigned thread, const In& in) {
    const bool turned = detail::is_transposed(in);
    const unsigned place = thread % Side;
    const unsigned first = thread / Side;
    const unsigned places = turned ? square.rows : square.columns;
    const unsigned lines = turned ? square.columns : square.rows;
    const std::ptrdiff_t along = turned ? in.stride(1) : in.stride(0);
    const std::ptrdiff_t across = turned ? in.stride(0) : in.stride(1);
    // Past the edge of the view it loads some element again, which is cheaper than to load none.
    const T* from = in.at(square.corner);
    if (place < places && first < lines) from += place * along + first * across;
    HSTDEV_DETAIL_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      loaded_[i] = detail::load_bits(from);
      from += first + (i + 1) * lines_at_once < lines ? lines_at_once * across : 0;
    }
    position_ = turned ? place * (Side + 1) + first : first * (Side + 1) + place;
    step_ = lines_at_once * (turned ? 1 : Side + 1);
  }

  HSTDEV_DEVICE void store_in(bits_of<T>* elements) const {
    HSTDEV_DETAIL_UNROLL
    for (unsigned i = 0; i < count; ++i) elements[position_ + i * step_] = loaded_[i];
  }

 private:
  static constexpr unsigned lines_at_once = usual_block / Side;
  static constexpr unsigned count = Side / lines_at_once;

  bits_of<T> loaded_[count];
  unsigned position_;
  unsigned step_;
};

template <unsigned Side, class Positions, class... In>
struct tile_set;

template <unsigned Side, size_t... Position, class... In>
struct tile_set<Side, std::index_sequence<Position...>, In...> : tile<Position, In, Side>... {};

template <size_t Depth, unsigned Side>
class by_tile {
 public:
  template <class... In>
  using tiles = tile_set<Side, std::index_sequence_for<In...>,
                         std::remove_const_t<typename In::element_type>...>;

  explicit constexpr by_tile(const loop_nest<Depth>& loops) : loops_(loops), squares_(loops) {
    for (size_t loop = 0; loop < 2; ++loop) {
      squares_.extent[loop] = pieces_of(Side, loops.extent[loop]);
    }
  }

  [[nodiscard]] constexpr size_t threads() const {
    return squares_.rows() * squares_.columns() * usual_block;
  }

  // In a thinner tile most threads would idle.
  [[nodiscard]] constexpr bool fills_its_tiles() const {
    return loops_.extent[0] >= Side / 4 && loops_.extent[1] >= Side / 4;
  }

  struct square {
    per_loop<Depth> corner;
    unsigned columns;
    unsigned rows;
  };

  HSTDEV_DEVICE square square_of(size_t block) const {
    per_loop<Depth> corner = squares_.start_of(block / squares_.columns());
    corner[0] = block % squares_.columns() * Side;
    corner[1] *= Side;
    return {corner, static_cast<unsigned>(at_most(Side, loops_.extent[0] - corner[0])),
            static_cast<unsigned>(at_most(Side, loops_.extent[1] - corner[1]))};
  }

  // Every thread of a block calls `fill`, and after a barrier `run`.
  template <size_t... Position, class... T, class... In>
  HSTDEV_DEVICE static void fill(const square& own, unsigned thread,
                                 tile_set<Side, std::index_sequence<Position...>, T...>& shared,
                                 const In&... in) {
    store_all(shared, tile_share<T, Side>(own, thread, in)...);
  }

  template <size_t... Position, class... T, class F, class Out>
  HSTDEV_DEVICE static void run(
      const square& own, unsigned thread,
      const tile_set<Side, std::index_sequence<Position...>, T...>& shared, F& f, const Out& out) {
    const unsigned column = thread % Side;
    if (column >= own.columns) return;
    auto* const top = out.at(own.corner) + column * out.stride(0);
    HSTDEV_DETAIL_NO_UNROLL
    for (unsigned row = thread / Side; row < own.rows; row += lines_at_once) {
      top[row * out.stride(1)] = f(*reinterpret_cast<const T*>(
          static_cast<const tile<Position, T, Side>&>(shared).elements + row * pitch + column)...);
    }
  }

 private:
  static constexpr unsigned pitch = Side + 1;
  static constexpr unsigned lines_at_once = usual_block / Side;

  loop_nest<Depth> loops_;
  loop_nest<Depth> squares_;

  template <size_t... Position, class... T>
  HSTDEV_DEVICE static void store_all(
      tile_set<Side, std::index_sequence<Position...>, T...>& shared,
      const tile_share<T, Side>&... shares) {
    (shares.store_in(static_cast<tile<Position, T, Side>&>(shared).elements), ...);
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_TILE_HPP
