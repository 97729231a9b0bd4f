// Cooperative groups, textures, tensor cores and the maths library.

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cmath>

namespace cg = cooperative_groups;
namespace wmma = nvcuda::wmma;

__global__ void groups(int* values) {
  __shared__ int staged[32];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, values, sizeof staged);
  cg::wait(block);
  const auto warp = cg::tiled_partition<32>(block);
  const int sum = cg::reduce(warp, staged[warp.thread_rank()], cg::plus<int>());
  atomicAdd(values, cg::coalesced_threads().shfl(sum, 0));
  cg::this_grid().sync();
}

__global__ void textures(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  const auto texel = tex2D<float4>(texture, 0.5F, 0.5F);
  surf2Dwrite(texel.x + tex1Dfetch<float>(texture, 1), surface, 0, 0);
}

__global__ void tensor_cores(const half* a, const half* b, float* c) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> product;
  wmma::fill_fragment(product, 0.0F);
  wmma::load_matrix_sync(left, a, 16);
  wmma::load_matrix_sync(right, b, 16);
  wmma::mma_sync(product, left, right, product);
  wmma::store_matrix_sync(c, product, 16, wmma::mem_row_major);
}

template <class T>
__host__ __device__ T maths(T x) {
  int exponent = 0;
  const T rounded = std::floor(x) + std::round(x) + std::fmod(x, x) + std::frexp(x, &exponent);
  const T powers = std::pow(x, x) + std::cbrt(x) + std::hypot(x, x) + std::log1p(x) + rsqrt(x);
  const T angles = std::atan2(x, x) + std::tanh(x) + std::erfc(x) + std::tgamma(x) + sinpi(x);
  return std::isnan(x) || std::signbit(x) ? std::abs(x) / x : std::fma(rounded, powers, angles);
}

__global__ void mathematics(float* x, double* y, half* z, __nv_bfloat16* w) {
  sincosf(maths(*x), x, x + 1);
  *y = maths(*y) + normcdf(*y) + __dsqrt_rn(*y) + __expf(*x) + min(*y, 1.0);
  *z = hexp(*z) * __float2half(*x);
  *w = __float2bfloat16(__bfloat162float(*w));
}

int main(int argc, char** /*argv*/) {
  return maths(static_cast<double>(argc)) + __half2float(__float2half(1.0F)) > 0 ? 0 : 1;
}
