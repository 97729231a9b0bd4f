// Vector and matrix add through one dispatched function each, on the host and in a kernel.

#include <numeric>

#include "support/sides.hpp"
#include "support/types.hpp"

namespace {

HSTDEV_DISPATCH((class Out, class In), (hstdev::hdc<Out, In>),
  void add_element(Out& c, const In& a, const In& b, std::size_t i) { c[i] = a[i] + b[i]; })

HSTDEV_DISPATCH((class Out, class In), (hstdev::hdc<Out, In>),
  void add_cell(Out& c, const In& a, const In& b, unsigned row, unsigned column, unsigned columns)
    { add_element(c, a, b, std::size_t{row} * columns + column); })

__global__ void vector_kernel(int* c, const int* a, const int* b, unsigned size) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) add_element(c, a, b, i);
}

__global__ void matrix_kernel(int* c, const int* a, const int* b, unsigned rows, unsigned columns) {
  const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && column < columns) add_cell(c, a, b, row, column, columns);
}

struct problem {
  std::vector<int> a, b, sum;

  explicit problem(std::size_t size) : a(size), b(size), sum(size) {
    std::iota(a.begin(), a.end(), 1);
    std::iota(b.rbegin(), b.rend(), 5);
    for (std::size_t i = 0; i < size; ++i) sum[i] = a[i] + (b[i] *= 3);
  }

  template <class Launch>
  std::vector<int> on_gpu(Launch launch) const {
    require_gpu();
    const device_buffer<int> x(a);
    const device_buffer<int> y(b);
    const device_buffer<int> z(std::vector<int>(a.size()));
    launch(z.data(), x.data(), y.data());
    finish_kernel();
    return z.to_host();
  }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("vector add matches a plain loop", "", sides) {
  for (const unsigned size : {1U, 255U, 256U, 257U, 100'003U}) {
    const problem p(size);
    std::vector<int> result(size);
    if constexpr (std::is_same_v<TestType, cpu>) {
      for (unsigned i = 0; i < size; ++i) add_element(result, p.a, p.b, i);
    } else {
      result = p.on_gpu(
          [&](auto... data) { vector_kernel<<<(size + 255) / 256, 256>>>(data..., size); });
    }
    CHECK(result == p.sum);
  }
}

TEMPLATE_LIST_TEST_CASE("matrix add matches a plain loop", "", sides) {
  for (const dim3 shape : {dim3(1, 1), dim3(16, 16), dim3(17, 3), dim3(5, 301), dim3(640, 33)}) {
    const problem p(std::size_t{shape.x} * shape.y);
    std::vector<int> result(p.sum.size());
    if constexpr (std::is_same_v<TestType, cpu>) {
      for (unsigned row = 0; row < shape.y; ++row) {
        for (unsigned x = 0; x < shape.x; ++x) add_cell(result, p.a, p.b, row, x, shape.x);
      }
    } else {
      const dim3 grid((shape.x + 15) / 16, (shape.y + 15) / 16);
      result = p.on_gpu(
          [&](auto... data) { matrix_kernel<<<grid, dim3(16, 16)>>>(data..., shape.y, shape.x); });
    }
    CHECK(result == p.sum);
  }
}
