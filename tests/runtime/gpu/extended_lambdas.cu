// Lambdas with a tag of their own, which need --extended-lambda.

#include "support/memory.hpp"
#include "support/types.hpp"

namespace lambdas {

template <class F>
struct negated {
  static constexpr HDC hdc = hstdev::hdc<F>;
  F inner;

  HSTDEV_DISPATCH((class X), (hstdev::hdc<F, X>),
    auto operator()(X x) const -> decltype(-inner(x)) { return -inner(x); })
};

template <class F>
__global__ void call_with_seven(double* out, F f) {
  *out = f(7);
}

template <class A, class B>
struct duo {
  A a;
  B b;
};

HSTDEV_DISPATCH((class F), (hstdev::hdc<F>), int twice(F f, int x) { return f(f(x)); })

template <class F>
__global__ void twice_kernel(int* out, F f) {
  *out = twice(f, 1);
}

template <class F>
__global__ void invoke_kernel(int* out, F f) {
  const auto written_here = [] __device__(int x) { return x + 1; };
  [[maybe_unused]] const auto plain = [] {};
  static_assert(hstdev::hdc<decltype(written_here)> == hstdev::hdc<decltype(plain)>);
  *out = hstdev::invoke(written_here, hstdev::invoke(f, 1));
}

}  // namespace lambdas

TEST_CASE("an extended lambda has the sides that it is annotated with") {
  [[maybe_unused]] const auto on_device = [] __device__(int x) { return x; };
  const auto on_both = [] __host__ __device__(int x) { return 3 * x; };
#ifdef __NVCC__
  STATIC_CHECK(hstdev::device_only<decltype(on_device)>);
#endif
  STATIC_CHECK(hstdev::host_device<decltype(on_both)>);
  CHECK(lambdas::twice(on_both, 1) == 9);
}

TEST_CASE("an extended lambda is dispatched in a kernel") {
  require_gpu();
  auto on_device = [] __device__(int x) { return x + static_cast<int>(blockDim.x); };
  auto on_both = [] __host__ __device__(int x) { return 3 * x; };
  CHECK(result_of(lambdas::twice_kernel<decltype(on_device)>, on_device) == 3);
  CHECK(result_of(lambdas::twice_kernel<decltype(on_both)>, on_both) == 9);
}

TEST_CASE("invoke calls an extended lambda on its sides") {
  auto on_device = [] __device__(int x) { return x + static_cast<int>(blockDim.x); };
  auto on_both = [] __host__ __device__(int x) { return 3 * x; };
  CHECK(hstdev::invoke(on_both, 1) == 3);
  require_gpu();
  CHECK(result_of(lambdas::invoke_kernel<decltype(on_device)>, on_device) == 3);
  CHECK(result_of(lambdas::invoke_kernel<decltype(on_both)>, on_both) == 4);
}

TEST_CASE("a wrapped device lambda tells the host its result type and runs in a kernel") {
  auto triple = [] __device__(int x) -> double { return 3.0 * x + threadIdx.x; };
  lambdas::negated<decltype(triple)> wrapped{triple};
  auto tagged = hstdev::with_hdc<HDC::Dev>(triple);
  STATIC_CHECK(std::is_same_v<std::invoke_result_t<decltype(wrapped), int>, double>);
  STATIC_CHECK(std::is_same_v<std::invoke_result_t<decltype(tagged), int>, double>);
  require_gpu();
  CHECK(result_of(lambdas::call_with_seven<decltype(wrapped)>, wrapped) == -21);
  CHECK(result_of(lambdas::call_with_seven<decltype(tagged)>, tagged) == 21);
}

TEST_CASE("transform never asks the host for a device lambda's result type") {
  require_gpu();
  const device_buffer<int> in(std::vector(50, 1));
  const device_buffer<double> out(50);
  hstdev::transform(
      hstdev::device_view(out.data(), 50),
      [] __device__(int i) {
        const lambdas::duo<int, double> d{i, 0.25};
        return d.a * d.b;
      },
      hstdev::device_view(in.data(), 50));
  CHECK(out.to_host() == std::vector(50, 0.25));
}

// A limit that the manual states: the host has only a stand-in for the lambda to ask.
TEST_CASE("without a trailing return type the host sees a wrong result type through with_hdc") {
  auto quarter = hstdev::with_hdc<HDC::Dev>([] __device__(int i) { return i * 0.25; });
  CHECK(sizeof(std::invoke_result_t<decltype(quarter), int>) != sizeof(double));
  require_gpu();
  CHECK(result_of(lambdas::call_with_seven<decltype(quarter)>, quarter) == 1.75);
}
