// Which kernel does a transform. "The kernels" in docs/internals.md has the measurements behind it.
// A plain compiler builds this folder too, so that the tests can run every thread on the CPU.

#ifndef HSTDEV_DETAIL_TRANSFORM_KERNEL_CHOICE_HPP
#define HSTDEV_DETAIL_TRANSFORM_KERNEL_CHOICE_HPP

#include <hstdev/detail/transform/kernel/by_batch.hpp>
#include <hstdev/detail/transform/kernel/by_element.hpp>
#include <hstdev/detail/transform/kernel/by_pack.hpp>
#include <hstdev/detail/transform/kernel/by_tile.hpp>

#include <cstdint>

namespace hstdev::detail {

// Fewer leave a part of a large GPU idle, which a costly function pays for in full.
inline constexpr size_t threads_to_fill_a_gpu = size_t{1} << 17;

// Whether every row of `operand` starts at a multiple of `count` elements.
template <size_t Depth, class Operand>
bool rows_are_aligned(size_t count, const Operand& operand) {
  constexpr size_t size = sizeof(typename Operand::element_type);
  auto bits = reinterpret_cast<std::uintptr_t>(operand.origin);
  for (size_t loop = 1; loop < Depth; ++loop) bits |= magnitude(operand.stride(loop)) * size;
  return bits % (count * size) == 0;
}

template <class Launch, size_t Depth, class Out, class... In>
bool try_packs(Launch launch, size_t enough_threads, const loop_nest<Depth>& loops, const Out& out,
               const In&... in) {
  constexpr size_t width = pack_width<typename Out::element_type, typename In::element_type...>();
  if constexpr (width > 0) {
    // No head aligns an output that is not at a multiple of its own size.
    if (out.stride(0) != 1 || !rows_are_aligned<Depth>(1, out)) return false;
    if (((in.stride(0) != 1 && in.stride(0) != 0) || ...)) return false;

    const auto launch_if_it_suits = [&](auto kernel) {
      const bool suits = kernel.suits(enough_threads);
      if (suits) launch(kernel);
      return suits;
    };
    // A thread that moved less than two full packs would keep too little in flight.
    constexpr size_t bytes =
        (sizeof(typename Out::element_type) + ... + sizeof(typename In::element_type)) * width;
    constexpr size_t count = Depth == 1 && bytes < 2 * widest_access ? 2 : 1;
    const bool aligned = (rows_are_aligned<Depth>(width, out) && ... &&
                          (in.stride(0) == 0 || rows_are_aligned<Depth>(width, in)));
    return aligned ? launch_if_it_suits(by_pack<Depth, width, count, true>(loops))
                   : launch_if_it_suits(by_pack<Depth, width, count, false>(loops));
  } else {
    return false;
  }
}

template <class Launch, size_t Depth, class... In>
bool try_tiles(Launch launch, size_t enough_threads, const loop_nest<Depth>& loops,
               const In&... in) {
  constexpr unsigned side = tile_side<typename In::element_type...>();
  if constexpr (side > 0) {
    const by_tile<Depth, side> kernel(loops);
    const bool pays = (detail::is_transposed(in) || ...) && kernel.fills_its_tiles() &&
                      kernel.threads() >= enough_threads;
    if (pays) launch(kernel);
    return pays;
  } else {
    return false;
  }
}

// Calls `launch` with one kernel. A thread gets several elements only if that leaves enough
// threads.
template <class Launch, class Plan, class Out, class... In>
void choose_kernel(Launch launch, size_t enough_threads, const Plan& plan,
                   [[maybe_unused]] const Out& out, [[maybe_unused]] const In&... in) {
  if constexpr (Plan::may_be_contiguous) {
    if (detail::try_packs(launch, enough_threads, plan.loops, out, in...)) return;
  }
  if constexpr (Plan::may_be_transposed) {
    if (detail::try_tiles(launch, enough_threads, plan.loops, in...)) return;
  }
  if constexpr (Plan::may_have_gaps && batches_pay<typename In::element_type...>) {
    const by_batch kernel(plan.loops, out);
    if (kernel.suits(enough_threads)) return launch(kernel);
  }
  launch(by_element(plan.loops));
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_KERNEL_CHOICE_HPP
