// transform beyond the contiguous add: other layouts, mixed types and costly functors.

#include <hstdev/hstdev.hpp>

#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <thrust/transform.h>

#include <cstdint>
#include <cuda/functional>

#include "gpu_duel.hpp"

using hstdev::device_view;
using std::size_t;

struct add {
  template <class T>
  __host__ __device__ auto operator()(T a, T b) const {
    return a + b;
  }
};

struct to_half {
  __host__ __device__ __half operator()(float x) const { return x; }
};

// The fast path of Thrust.
template <>
struct cuda::proclaims_copyable_arguments<add> : cuda::std::true_type {};
template <>
struct cuda::proclaims_copyable_arguments<to_half> : cuda::std::true_type {};

namespace {

constexpr size_t floats = gibibyte / sizeof(float);
constexpr size_t side = 16384;
constexpr cudaStream_t stream = nullptr;

struct mean {
  __device__ float operator()(float up, float left, float right, float down) const {
    return 0.25F * (up + left + right + down);
  }
};

// A ring of coupled values, which takes over 100 registers.
struct large_state {
  static constexpr int size = 48;
  int steps;

  __device__ double operator()(double start) const {
    double ring[size];
#pragma unroll
    for (int i = 0; i < size; ++i) ring[i] = (start + i) / 512;
    for (int step = 0; step < steps; ++step) {
#pragma unroll
      for (int i = 0; i < size; ++i) ring[i] = ring[i] * ring[(i + 1) % size] + 0.125;
    }
    double sum = 0;
#pragma unroll
    for (const double value : ring) sum += value;
    return sum;
  }
};

struct scramble {
  int rounds;

  __device__ std::uint8_t operator()(std::uint8_t seed) const {
    unsigned state = seed;
    for (int i = 0; i < rounds; ++i) state = state * 1664525U + (state >> 13);
    return static_cast<std::uint8_t>(state);
  }
};

template <class T, class F>
__global__ void one_each(T* out, F f, const T* in, size_t size) {
  const size_t i = thread_index();
  if (i < size) out[i] = f(in[i]);
}

__global__ void add_repeated(float* c, const float* a, const float* b, size_t down, size_t across) {
  const size_t i = thread_index();
  c[i] = a[i] + b[i / side * down + i % side * across];
}

__global__ void stencil(float* __restrict__ out, const float* __restrict__ in) {
  const size_t column = thread_index() + 1;
  const size_t i = (blockIdx.y + size_t{1}) * side + column;
  if (column < side - 1) out[i] = mean{}(in[i - side], in[i - 1], in[i + 1], in[i + side]);
}

__global__ void add_triples(float* __restrict__ c, const float* __restrict__ a,
                            const float* __restrict__ b) {
  const size_t first = 4 * thread_index();
  for (size_t i = 0; i < 3; ++i) c[first + i] = a[first + i] + b[first + i];
}

auto strided(float* data, size_t rows, size_t columns, size_t down, size_t across) {
  using view = device_view<float, 2, cuda::std::layout_stride>;
  const cuda::std::array<size_t, 2> strides{down, across};
  return view(data, view::mapping_type(view::extents_type(rows, columns), strides));
}

void require_success(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

template <class T, class Geam>
void transposed(const arena& memory, const char* what, const char* peer, Geam geam, int n) {
  const auto m = memory.filled_with<T>();
  cublasHandle_t cublas{};
  require_success(cublasCreate(&cublas));
  const T one = 1;
  const job ours = [&] {
    hstdev::transform(stream, device_view(m.c, n, n), add{}, device_view(m.a, n, n),
                      device_view<T, 2, cuda::std::layout_left>(m.b, n, n));
  };
  const job theirs = [&] {
    require_success(
        geam(cublas, CUBLAS_OP_N, CUBLAS_OP_T, n, n, &one, m.a, n, &one, m.b, n, m.c, n));
  };
  memory.duel(what, peer, {ours}, {theirs});
  require_success(cublasDestroy(cublas));
}

void broadcast(const arena& memory, const char* what, size_t down, size_t across) {
  const auto m = memory.filled_with<float>();
  const auto add_to_a = [&](auto b) {
    return [m, b] {
      hstdev::transform(stream, device_view(m.c, side, side), add{}, device_view(m.a, side, side),
                        b);
    };
  };
  memory.duel(what, "our contiguous add, by GB/s",
              {add_to_a(strided(m.b, side, side, down, across)), 2},
              {add_to_a(device_view(m.b, side, side)), 3},
              [&] { add_repeated<<<blocks_for(floats), 256>>>(m.c, m.a, m.b, down, across); });
}

template <class Out, class F, class... In>
void converting(const arena& memory, const char* what, Out* out, F f, In*... in) {
  const job ours = [&] {
    hstdev::transform(stream, device_view(out, floats), f, device_view(in, floats)...);
  };
  const auto by_thrust = [&](auto* first, auto*... second) {
    thrust::transform(thrust::cuda::par_nosync, first, first + floats, second..., out, f);
  };
  const job theirs = [&] { by_thrust(in...); };
  memory.duel(what, "Thrust", {ours}, {theirs});
}

template <class T, class F>
void costly(const arena& memory, const char* what, size_t size, F f) {
  const auto m = memory.filled_with<T>();
  const job ours = [&] {
    hstdev::transform(stream, device_view(m.c, size), f, device_view(m.a, size));
  };
  const job plain = [&] { one_each<<<blocks_for(size), 256>>>(m.c, f, m.a, size); };
  memory.duel(what, "a thread for each element", {ours}, {plain});
}

void slices(const arena& memory) {
  const auto m = memory.filled_with<float>();
  const auto inner = [](float* corner) { return strided(corner, side - 2, side - 2, side, 1); };
  const job sweep = [&] {
    hstdev::transform(stream, inner(m.c + side + 1), mean{}, inner(m.a + 1), inner(m.a + side),
                      inner(m.a + side + 2), inner(m.a + 2 * side + 1));
  };
  const job by_point = [&] { stencil<<<dim3(blocks_for(side), side - 2), 256>>>(m.c, m.a); };
  memory.duel("four-point stencil over slices", "a thread for each point", {sweep}, {by_point});

  const auto triples = [](float* data) { return strided(data, floats / 4, 3, 4, 1); };
  const job ours = [&] {
    hstdev::transform(stream, triples(m.c), add{}, triples(m.a), triples(m.b));
  };
  const job by_row = [&] { add_triples<<<blocks_for(floats / 4), 256>>>(m.c, m.a, m.b); };
  memory.duel("rows of 3 floats, 4 apart", "a thread for each row", {ours}, {by_row});
}

}  // namespace

int main() {
  if (report_missing_gpu()) return 1;
  const arena memory;
  arena::print_heading();
  transposed<float>(memory, "A + transposed B, float", "`cublasSgeam`", cublasSgeam, side);
  transposed<double>(memory, "A + transposed B, double", "`cublasDgeam`", cublasDgeam, 11264);
  broadcast(memory, "A + a repeated column", 1, 0);
  broadcast(memory, "A + a repeated row", 0, 1);
  const auto bytes = memory.filled_with<std::uint8_t>();
  converting(memory, "uint8 + uint8 to float", reinterpret_cast<float*>(bytes.c), add{}, bytes.a,
             bytes.b);
  const auto reals = memory.filled_with<float>();
  converting(memory, "float to half", reinterpret_cast<__half*>(reals.c), to_half{}, reals.a);
  costly<double>(memory, "48 doubles of state, 2²⁰ elements", size_t{1} << 20, large_state{100});
  costly<std::uint8_t>(memory, "20,000 rounds over 32,768 bytes", 32768, scramble{20'000});
  slices(memory);
}
