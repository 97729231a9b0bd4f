// Wrong programs that nothing catches. docs/limits.md states each of these, and the twin has the
// cures. On a GPU each exits with status 1, and the twin with 0.

#ifdef CONSTANT_BY_PASS
// missed: A constant differs between the passes
#  if defined(__CUDA_ARCH__)
constexpr unsigned block = 32;
#  else
constexpr unsigned block = 64;
#  endif
#else
constexpr unsigned block = 64;
#endif

struct counters {
  unsigned* data;
};

struct owner : counters {
  ~owner() { cudaFree(data); }
};

#ifdef DESTRUCTOR_AT_LAUNCH
// missed: A destructor runs at a launch
using parameter = owner;
#else
using parameter = counters;
#endif

__global__ void record(parameter out) { out.data[0] = block; }

int main() {
  owner memory{};
  cudaMalloc(&memory.data, sizeof(unsigned));
  record<<<1, block>>>(memory);
  unsigned seen = 0;
  cudaMemcpy(&seen, memory.data, sizeof seen, cudaMemcpyDeviceToHost);
  return seen == block ? 0 : 1;
}
