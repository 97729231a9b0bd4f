#include "shared.hpp"

__global__ void kernel(int* out) {
  *out = multiply<device_type>{{4}}(1) + multiply<shared_type>{{3}}(steps[threadIdx.x]);
}

int main() {
  const results from_cuda{multiply<host_type>{{2}}(1), multiply<shared_type>{{3}}(1), 0,
                          count_calls(host_type{1}), batch_size<float>()};
  // One constant and one counter for both objects, and a batch size for each.
  if (steps_in_cpp() != steps.data()) return 3;
  return from_cuda == results{2, 3, 0, 1, 256} && from_cpp() == results{2, 3, 4, 2, 1} ? 0 : 2;
}
