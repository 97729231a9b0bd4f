// transform on the GPU: the entry points of the kernels, and their launch.

#ifndef HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP
#define HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP

#include <hstdev/detail/transform/kernel/choice.hpp>
#include <hstdev/detail/transform/reach.hpp>

#include <cuda_runtime.h>
#include <climits>

namespace hstdev::detail {

// No kernel has launch bounds, which would limit the registers of `f`.
template <class Kernel, class F, class... Operands>
__global__ void transform_kernel(Kernel kernel, F f, Operands... operands) {
  kernel.run(blockIdx.x * size_t{blockDim.x} + threadIdx.x, f, operands...);
}

template <class Kernel, class F, class Out, class... In>
__global__ void transform_tiles_kernel(Kernel kernel, F f, Out out, In... in) {
  __shared__ typename Kernel::template tiles<In...> tiles;
  const auto square = kernel.square_of(blockIdx.x);
  Kernel::fill(square, threadIdx.x, tiles, in...);
  __syncthreads();
  Kernel::run(square, threadIdx.x, tiles, f, out);
}

template <class Kernel, class... Parameters>
const void* entry_point(const Kernel& /*kernel*/, const Parameters&... /*parameters*/) {
  if constexpr (requires { typename Kernel::square; }) {
    return reinterpret_cast<const void*>(&transform_tiles_kernel<Kernel, Parameters...>);
  } else {
    return reinterpret_cast<const void*>(&transform_kernel<Kernel, Parameters...>);
  }
}

template <class... In, class Kernel>
unsigned block_size(const Kernel& /*kernel*/, const void* /*entry*/) {
  return usual_block;
}

// Large blocks win only where all threads load much and alike, and fill the card many times over.
template <class... In, size_t Width, size_t Count>
unsigned block_size(const by_pack<1, Width, Count, true>& kernel, const void* entry) {
  constexpr unsigned large_block = 768;
  constexpr size_t loaded = (size_t{0} + ... + sizeof(typename In::element_type)) * Width * Count;
  if (loaded < 2 * widest_access || kernel.threads() < (size_t{1} << 22)) {
    return usual_block;
  }
  int resident = 0;
  require_success(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, entry, large_block, 0));
  return resident >= 2 ? large_block : usual_block;
}

template <class Kernel, class F, class Out, class... In>
void launch(cudaStream_t stream, Kernel kernel, F& f, Out out, In... in) {
  const void* entry = detail::entry_point(kernel, f, out, in...);
  const unsigned block = detail::block_size<In...>(kernel, entry);
  // Too many blocks must fail the launch, not wrap around.
  const auto grid = static_cast<unsigned>(at_most(UINT_MAX, pieces_of(block, kernel.threads())));
  // Unlike <<<>>>, this returns its own error and not someone else's earlier one.
  void* arguments[] = {&kernel, &f, &out, &in...};
  require_launched(cudaLaunchKernel(entry, grid, block, arguments, 0, stream));
}

struct device_side {
  // Never null, which means different streams in different files.
  cudaStream_t stream;
  size_t enough_threads = threads_to_fill_a_gpu;

  template <class... Views>
  void require_reachable(const Views&... views) const {
    int position = 0;
    (detail::require_reachable(views, position++, stream), ...);
  }

  template <class Plan, class F, class... Operands>
  void run(const Plan& plan, F& f, const Operands&... operands) const {
    detail::choose_kernel([&](auto kernel) { detail::launch(stream, kernel, f, operands...); },
                          enough_threads, plan, operands...);
  }
};

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_DEVICE_HPP
