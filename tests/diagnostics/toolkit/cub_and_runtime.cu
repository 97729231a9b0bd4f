// The types of CUB, cooperative groups, cuRAND and the runtime.

#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>

#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/iterator/arg_index_input_iterator.cuh>
#include <cub/iterator/cache_modified_input_iterator.cuh>
#include <cub/iterator/cache_modified_output_iterator.cuh>
#include <cub/thread/thread_operators.cuh>
#include <cub/util_allocator.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#if CUB_VERSION < 300000
#  include <cub/iterator/constant_input_iterator.cuh>
#  include <cub/iterator/counting_input_iterator.cuh>
#  include <cub/iterator/transform_input_iterator.cuh>
#endif
// cuRAND is a package of its own.
#if __has_include(<curand_kernel.h>)
#  include <curand_kernel.h>
#endif

#include "row.hpp"

namespace cg = cooperative_groups;
using keyed = cub::KeyValuePair<int, int>;

// CUB's values, operators and iterators
ROW(HstDev, (cub::NullType), use(x == x))
ROW(HstDev, (cub::DoubleBuffer<int>), use(x.Current()))
ROW(HstDev, (cub::FutureValue<int>), use(X(x)))
ROW(HstDev, (cub::ArgMax), use(x(keyed(0, 1), keyed(1, 2))))
ROW(HstDev, (cub::CastOp<float>), use(x(1)))
WRAPPER((cub::KeyValuePair<int, part>), use(x.value.value()))
WRAPPER((cub::InequalityWrapper<part>), use(x(1, 2)))
WRAPPER((cub::ReduceByKeyOp<part>), use(x(keyed(0, 1), keyed(0, 2))))
WRAPPER((cub::ArgIndexInputIterator<part*>), use((*x).value.value()))
ROW(Dev, (cub::CacheModifiedInputIterator<cub::LOAD_CG, int>), use(*x))
ROW(Dev, (cub::CacheModifiedOutputIterator<cub::STORE_CG, int>), *x = 1)
ROW(Hst, (cub::CachingDeviceAllocator), use(x.FreeAllCached()))
#if CUB_VERSION < 300000
// CUB 2.8 deprecates these.
#  pragma GCC diagnostic push
#  pragma GCC diagnostic ignored "-Wdeprecated-declarations"
ROW(HstDev, (cub::Sum), use(x(1, 2)))
ROW(HstDev, (cub::CountingInputIterator<int>), use(*x))
WRAPPER((cub::ConstantInputIterator<part>), use((*x).value()))
WRAPPER((cub::TransformInputIterator<int, part, int*>), use(*x))
#  pragma GCC diagnostic pop
#endif

// Collectives and groups
ROW(Dev, (cub::BlockReduce<int, 64>), use(x.Sum(1)))
ROW(Dev, (cub::BlockScan<int, 64>), int sum = 1; x.InclusiveSum(sum, sum))
ROW(Dev, (cub::BlockLoad<int, 64, 1>), int items[1] = {}; x.Load(&items[0], items))
ROW(Dev, (cub::BlockRadixSort<int, 64, 1>), int keys[1] = {}; x.Sort(keys))
ROW(Dev, (cub::WarpReduce<int>), use(x.Sum(1)))
ROW(Dev, (cub::WarpScan<int>), int sum = 1; x.InclusiveSum(sum, sum))
ROW(Dev, (cg::thread_group), x.sync())
ROW(Dev, (cg::thread_block), x.sync())
ROW(Dev, (cg::thread_block_tile<16>), use(x.shfl(1, 0)))
ROW(Dev, (cg::coalesced_group), use(x.ballot(1)))
ROW(Dev, (cg::grid_group), use(x.thread_rank()))
#ifndef __clang__
ROW(Dev, (nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float>),
    nvcuda::wmma::fill_fragment(x, 0.0F))
#endif

// The runtime's structs
ROW(HstDev, (dim3), x = dim3(x.y, x.x))
ROW(HstDev, (float4), x = make_float4(x.w, 0, 0, 0))
ROW(HstDev, (cudaPitchedPtr), x = {x.ptr, x.pitch, 1, 1})
ROW(HstDev, (cudaExtent), x = {x.depth, 1, 1})
ROW(HstDev, (cudaPos), x = {x.z, 1, 1})
ROW(HstDev, (cudaChannelFormatDesc), x.x = x.y)
ROW(HstDev, (cudaTextureDesc), x.sRGB = 1)
ROW(HstDev, (cudaDeviceProp), x.major = x.minor)
ROW(HstDev, (cudaMemcpy3DParms), x.srcPos = x.dstPos)
ROW(HstDev, (cudaUUID_t), x.bytes[0] = 1)
ROW(HstDev, (__half), x = static_cast<float>(x) + 1)
ROW(HstDev, (__half_raw), use(__half(x)))
ROW(HstDev, (__half2_raw), use(__half2(x)))
ROW(HstDev, (__nv_bfloat16_raw), use(__nv_bfloat16(x)))
ROW(HstDev, (__nv_fp8_e4m3), use(static_cast<float>(x)))

#if __has_include(<curand_kernel.h>)
ROW(Dev, (curandState), use(curand_uniform(&x)))
ROW(Dev, (curandStatePhilox4_32_10_t), use(curand_normal(&x)))
ROW(Dev, (curandStateMRG32k3a_t), use(curand(&x)))
ROW(Dev, (curandStateSobol32_t), use(curand(&x)))
ROW(Dev, (curandStateScrambledSobol64_t), use(curand(&x)))
ROW(Dev, (curandStateMtgp32_t), use(curand(&x)))
#endif
