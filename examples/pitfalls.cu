// Fixes for the faults of docs/audit/checks.md that use the library.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <vector>

struct amplifier {
  float gain;

  void apply(hstdev::device_view<float> signal) const {
    hstdev::transform(signal, [*this] __device__(float x) { return gain * x; }, signal);
  }
};

struct step {
  HSTDEV_HOST_DEVICE float operator()(float x) const { return x > 0 ? 1.0F : 0.0F; }
};

template <class Activation>
struct neuron {
  hstdev::device_view<const float> weights;  // in place of a float*
  Activation activation;                     // in place of a function pointer or a virtual function
};

static_assert(std::is_trivially_copyable_v<neuron<step>>);

struct event {
  int time;
  HSTDEV_HOST_DEVICE bool operator<(const event& other) const { return time < other.time; }
};

__global__ void kernel(float* out, neuron<step> cell, event first, event second) {
  if (first < second) *out = cell.weights(1) + cell.activation(cell.weights(0));
}

int main() {
  if (report_missing_gpu()) return skipped;
  const device_buffer<float> buffer(std::vector{1.0F, 2.0F});
  const hstdev::device_view weights(buffer.data(), 2);
  amplifier{10}.apply(weights);
  const float on_gpu = result_of(kernel, neuron<step>{weights, {}}, event{1}, event{2});
  std::printf("GPU: %g\n", on_gpu);
  return on_gpu == 21 ? 0 : 1;
}
