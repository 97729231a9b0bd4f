// Kernels that launch kernels, and device code in other files.

extern __device__ int elsewhere(int x);
extern __device__ int total;
extern __global__ void other_file(int* out);

// NOLINTBEGIN(modernize-use-nullptr): the 0 is in clang's own code for such a launch
template <int Depth>
__global__ void descend(int* out) {
  *out += elsewhere(total);
  if constexpr (Depth > 0) descend<Depth - 1><<<1, 1>>>(out);
}

static __global__ void root(int* out) {
  cudaStream_t stream{};
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  descend<2><<<1, 1, 0, stream>>>(out);
  other_file<<<1, 1, 0, cudaStreamTailLaunch>>>(out);
  if (cudaGetLastError() == cudaSuccess) cudaStreamDestroy(stream);
}
// NOLINTEND(modernize-use-nullptr)

void on_host(int* out) {
  cudaMemcpyToSymbol(total, out, sizeof total);
  root<<<1, 1>>>(out);
  other_file<<<1, 1>>>(out);
}
