// The faults of the baseline beside this file, which release 0.3 has written.

#include <cstdlib>
#include <vector>

__global__ void clear(float* x) { *x = 0; }

template <class F>
__global__ void run(F f) {
  f();
}

void launch(float* x) { clear<<<1, 1>>>(x); }

void through_a_helper() { launch(new float); }

void over_elements(std::vector<float>& values) { clear<<<1, 1>>>(values.data()); }

struct amplifier {
  float gain;
  void apply(float* out) const;
};

void amplifier::apply(float* out) const {
  run<<<1, 1>>>([out, this] __device__ { *out = gain; });
}

float read_on_host() {
  float* x = nullptr;
  cudaMalloc(&x, sizeof *x);
  const float first = *x;
  return first;
}

void free_on_host() {
  float* x = nullptr;
  cudaMalloc(&x, sizeof *x);
  std::free(x);
}

__constant__ float gains[2];

void set(const float* values) { cudaMemcpy(gains, values, sizeof gains, cudaMemcpyHostToDevice); }

__host__ __device__ void rest() {}

void by_address() { run<<<1, 1>>>(&rest); }
