// Each of Thrust's algorithms builds over a device_view, and does what it does over pointers.

#include "support/thrust_algorithms.hpp"

int main() {
  if (report_missing_gpu()) return skipped;
  const thrust_algorithms::arrays<unsigned> arrays(1000);
  int failures = 0;
  arrays.for_each_call(thrust::device, [&](const char* call, auto over_views, auto over_pointers) {
    arrays.reset_outputs();
    const std::size_t result = over_pointers();
    const std::vector<unsigned> outputs = arrays.outputs.to_host();
    arrays.reset_outputs();
    if (over_views() != result || arrays.outputs.to_host() != outputs) {
      std::printf("%s differs\n", call);
      ++failures;
    }
  });
  return failures == 0 ? 0 : 1;
}
