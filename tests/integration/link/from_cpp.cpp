#include "shared.hpp"

// The device-only call is legal here, and must not meet the stub that nvcc makes for the host.
results from_cpp() {
  return {multiply<host_type>{{2}}(1), multiply<shared_type>{{3}}(1), multiply<device_type>{{4}}(1),
          count_calls(host_type{1}), batch_size<float>()};
}

const int* steps_in_cpp() { return steps.data(); }
