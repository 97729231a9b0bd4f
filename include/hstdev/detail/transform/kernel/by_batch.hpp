// The kernel for small elements with gaps between them, or in short rows.
//
// A thread has a few elements, a warp apart. With only one, it would keep too little in flight.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_BATCH_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_BATCH_HPP

#include <hstdev/detail/transform/kernel/access.hpp>
#include <hstdev/detail/transform/kernel/bands.hpp>
#include <hstdev/detail/transform/loop_nest.hpp>

#include <type_traits>

#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER
#   16 __FILE__
#endif

namespace hstdev::detail {

inline constexpr unsigned batch_size = 3;

template <class... In>
inline constexpr bool batches_pay =
    (is_only_bits<In> && ...) && (size_t{0} + ... + sizeof(In)) <= widest_access;

// A thread's elements of one input. The constructor starts the loads, and waits for none.
template <class T>
class batch {
 public:
  template <class In, class Indices>
  HSTDEV_DEVICE batch(const In& in, const Indices& indices) {
    HSTDEV_DETAIL_UNROLL
    for (unsigned i = 0; i < batch_size; ++i) loaded_[i] = detail::load_bits(in.at(indices[i]));
  }

  HSTDEV_DEVICE const T& operator[](unsigned i) const {
    return *reinterpret_cast<const T*>(loaded_ + i);
  }

 private:
  bits_of<T> loaded_[batch_size];
};

template <size_t Depth>
class by_batch {
 public:
  template <class Out>
  constexpr by_batch(const loop_nest<Depth>& loops, const Out& out)
      : loops_(loops), size_(loops.rows() * loops.columns()), columns_(loops.columns()) {
    if constexpr (Depth > 1) {
      const size_t pitch = magnitude(out.stride(1));
      gap_in_each_sector_ =
          loops.columns() < pitch && pitch * sizeof(typename Out::element_type) <= sector_size;
    }
  }

  [[nodiscard]] constexpr size_t threads() const {
    return pieces_of(size_t{batch_size} * warp_size, size_) * warp_size;
  }

  [[nodiscard]] constexpr bool suits(size_t enough_threads) const {
    return threads() >= enough_threads && size_ < divisor::limit;
  }

  template <class F, class Out, class... In>
  HSTDEV_DEVICE void run(size_t thread, F& f, const Out& out, const In&... in) const {
    const unsigned lane = thread % warp_size;
    const unsigned first = (static_cast<unsigned>(thread) - lane) * batch_size + lane;
    if (!exists(first)) return;
    per_loop<Depth> indices[batch_size];
    HSTDEV_DETAIL_UNROLL
    for (unsigned i = 0; i < batch_size; ++i) {
      // Past the end it loads its first element again, which is cheaper than to load none.
      indices[i] = index_of(exists(first + i * warp_size) ? first + i * warp_size : first);
      if (gap_in_each_sector_) detail::prefetch(out.at(indices[i]));
    }
    run_batches(first, indices, f, out,
                batch<std::remove_const_t<typename In::element_type>>(in, indices)...);
  }

 private:
  // The cache writes whole sectors to memory, so it has to read one that a kernel fills in part.
  static constexpr size_t sector_size = 32;

  loop_nest<Depth> loops_;
  size_t size_;
  divisor columns_;
  bool gap_in_each_sector_ = false;

  HSTDEV_DEVICE bool exists(unsigned element) const {
    return element < static_cast<unsigned>(size_);
  }

  HSTDEV_DEVICE per_loop<Depth> index_of(unsigned element) const {
    const unsigned row = Depth == 1 ? 0 : columns_.quotient(element);
    per_loop<Depth> index = loops_.start_of(row);
    index[0] = element - row * columns_.value();
    return index;
  }

  template <class Indices, class F, class Out, class... T>
  HSTDEV_DEVICE void run_batches(unsigned first, const Indices& indices, F& f, const Out& out,
                                 const batch<T>&... in) const {
    HSTDEV_DETAIL_UNROLL
    for (unsigned i = 0; i < batch_size; ++i) {
      if (exists(first + i * warp_size)) *out.at(indices[i]) = f(in[i]...);
    }
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_BY_BATCH_HPP
