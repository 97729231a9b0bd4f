// The CUDA runtime and the driver.

#include "flow/known/known_functions.hpp"

namespace hstdev::audit {

std::span<const known_function> cuda_functions() {
  using enum argument;
  static const std::vector<known_function> rows{
      {"cudaMalloc{,Async} cuMemAlloc{,Async}", {new_device}},
      {"cudaMallocPitch cuMemAllocPitch", {new_device, sets}},
      {"cudaMalloc3D", {new_pitched}},
      {"cudaMallocFromPoolAsync cuMemAllocFromPoolAsync", {new_from_pool, _, handle}},
      {"cudaDeviceGet{,Default}MemPool cuDeviceGet{,Default}MemPool", {new_gpu_handle}},
      {"cudaMemPoolCreate cuMemPoolCreate", {new_pool}},
      {"cudaMallocManaged cuMemAllocManaged", {new_managed}},
      {"cudaMallocHost cudaHostAlloc cuMemAllocHost cuMemHostAlloc", {new_pinned}},
      {"cudaMalloc{,3D,Mipmapped}Array", {sets, reads}},
      {"cudaFree cuMemFree", {frees_device}},
      {"cudaFreeAsync cuMemFreeAsync", {frees_async}},
      {"cudaFreeHost cuMemFreeHost", {frees_pinned}},

      {"cudaHostRegister cuMemHostRegister", {registers}},
      {"cudaPointerGetAttributes", {writes, queries}},
      {"cudaHostGet{DevicePointer,Flags} cuMemHostGet{DevicePointer,Flags}", {sets, queries}},
      {"cuPointerGetAttribute", {writes, _, queries}},
      {"cuPointerGetAttributes", {_, _, escapes, queries}},
      {"cudaMemAdvise cudaMemPrefetchAsync cuMemAdvise cuMemPrefetchAsync", {queries}},

      {"cudaMemcpy{,Async}", {cuda_target, cuda_source, bytes, direction}},
      {"cudaMemcpy2D{,Async}", {cuda_target, _, cuda_source, _, _, _, direction}},
      {"cudaMemcpy3D{,Async}", {copy_3d}},
      {"cudaMemcpyPeer{,Async} cuMemcpyPeer{,Async}", {cuda_target, _, cuda_source, _, bytes}},
      {"cudaMemcpy3DPeer{,Async}", {peer_copy_3d}},
      {"cudaMemcpyToArray{,Async}", {_, _, _, cuda_source, _, direction}},
      {"cudaMemcpyFromArray{,Async}", {cuda_target, _, _, _, _, direction}},
      {"cudaMemcpy2DToArray{,Async}", {_, _, _, cuda_source, _, _, _, direction}},
      {"cudaMemcpy2DFromArray{,Async}", {cuda_target, _, _, _, _, _, _, direction}},
      {"cudaMemcpyToSymbol{,Async}", {symbol_target, cuda_source, bytes, symbol_offset, direction}},
      {"cudaMemcpyFromSymbol{,Async}",
       {cuda_target, symbol_source, bytes, symbol_offset, direction}},
      {"cudaGetSymbolAddress", {symbol_address, symbol}},
      {"cudaGetSymbolSize", {sets, symbol}},
      {"cuMemcpy{,Async}", {cuda_target, cuda_source, bytes}},
      {"cuMemcpyHtoD{,Async}", {device_target, cuda_source, bytes}},
      {"cuMemcpyDtoH{,Async}", {cuda_target, device_source, bytes}},
      {"cuMemcpyDtoD{,Async}", {device_target, device_source, bytes}},
      {"cuMemcpyDtoA", {_, _, device_source}},
      {"cuMemcpyAtoD", {device_target}},
      {"cuMemcpyHtoA{,Async}", {_, _, cuda_source}},
      {"cuMemcpyAtoH{,Async}", {cuda_target}},
      {"cuMemcpy2D{,Async,Unaligned}", {driver_copy_2d}},
      {"cuMemcpy3D{,Peer}{,Async}", {driver_copy_3d}},

      {"cudaMemset{,2D}{,Async} cuMemsetD{,2D}{8,16,32}{,Async}", {gpu_writes}},
      {"cudaMemset3D{,Async}", {gpu_pitched}},

      {"cudaLaunchKernel cudaLaunchCooperativeKernel", {kernel}},
      {"cudaLaunchKernelExC", {_, kernel}},

      {"cudaDeviceGetAttribute cuDeviceGetAttribute", {attribute_value}},
      {"cudaGetDeviceProperties", {properties}},

      // These keep nothing that they are given, and call nothing of the program's.
      {"cudaGetDevice{,Count,Flags} cuda{Driver,Runtime}GetVersion "
       "cudaDeviceGet{Limit,CacheConfig} "
       "cudaDeviceCanAccessPeer cudaEventCreate{,WithFlags} cudaEventElapsedTime "
       "cudaStreamCreate{,WithFlags,WithPriority} "
       "cudaOccupancyMaxActiveBlocksPerMultiprocessor{,WithFlags} "
       "cudaCreate{Texture,Surface}Object "
       "cuDeviceGet{,Count} cuDeviceTotalMem cuDriverGetVersion cuDevicePrimaryCtxRetain "
       "cuCtx{Create,GetCurrent,GetDevice} cuStreamCreate cuEvent{Create,ElapsedTime} "
       "cuModule{Load,LoadData,GetFunction}",
       {sets}},
      {"cudaMemGetInfo cuMemGetInfo cudaDeviceGetStreamPriorityRange", {sets, sets}},
      {"cudaFuncGetAttributes cuDeviceGetName", {writes}},
      {"cuGetError{String,Name}", {_, sets}},
      {"cuda{Get,PeekAt}LastError cudaGetError{String,Name} cudaSetDevice{,Flags} "
       "cudaDevice{Synchronize,Reset,SetLimit,SetCacheConfig,EnablePeerAccess,DisablePeerAccess} "
       "cudaEvent{Record,RecordWithFlags,Synchronize,Query,Destroy} "
       "cudaStream{Synchronize,Query,WaitEvent,Destroy,AttachMemAsync} "
       "cudaFuncSet{Attribute,CacheConfig} cudaCreateChannelDesc cudaFree{,Mipmapped}Array "
       "cudaDestroy{Texture,Surface}Object cudaHostUnregister "
       "cudaMemPool{Destroy,TrimTo,SetAttribute} "
       "cudaMemcpy{,2D}ArrayToArray cuMemcpyAtoA cuMemHostUnregister cuInit "
       "cuCtx{SetCurrent,Synchronize,Destroy} cuDevicePrimaryCtxRelease "
       "cuStream{Synchronize,Destroy} cuEvent{Record,Synchronize,Destroy}"},
      {"__cudaPushCallConfiguration"},
  };
  return rows;
}

}  // namespace hstdev::audit
