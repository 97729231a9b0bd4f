// Thrust over a host_view, in a file that no CUDA compiler sees.

#include <hstdev/thrust.hpp>

#include <omp.h>
#include <thrust/reduce.h>
#include <thrust/system/omp/execution_policy.h>
#include <thrust/tabulate.h>

#include <catch2/catch_test_macros.hpp>
#include <vector>

TEST_CASE("a policy runs Thrust over a host_view with OpenMP") {
  std::vector<int> storage(100);
  const hstdev::host_view values(storage);
  const auto team_size = [](std::ptrdiff_t /*index*/) { return omp_get_num_threads(); };
  omp_set_num_threads(3);
  thrust::tabulate(values.begin(), values.end(), team_size);
  CHECK(thrust::reduce(values.begin(), values.end()) == 100);
  thrust::tabulate(thrust::omp::par, values.begin(), values.end(), team_size);
  CHECK(thrust::reduce(thrust::omp::par, values.begin(), values.end()) == 300);
}
