// A functor of the wrong side, handed to Thrust, which has nvcc's check switched off.

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include "support/functors.hpp"
#include "support/guarded.hpp"

template <class T>
int sum_on_gpu(const T* items) {
  const auto values = thrust::make_transform_iterator(items, with_parameter::reader{});
  return thrust::reduce(thrust::device, values, values + 1);
}

void on_host([[maybe_unused]] int* values) {
#ifdef THRUST_TRANSFORM
  // error: host_type, which is host-only|needs_an_hdc_tag
  thrust::transform(thrust::device, values, values + 1, values, multiply<host_type>{});
#elif defined(THRUST_FOR_EACH)
  // error: host_type, which is host-only|needs_an_hdc_tag
  thrust::for_each(thrust::device, values, values + 1, multiply_in_place<host_type>{});
#elif defined(THRUST_ON_HOST)
  // error: hstdev: host code uses a device-only type
  thrust::transform(thrust::host, values, values + 1, values, multiply<device_type>{});
#elif defined(GUARDED_IN_TRANSFORM_ITERATOR)
  // error: untagged_type, which is host-only|needs_an_hdc_tag
  *values = sum_on_gpu<untagged_type>(nullptr);
#else
  *values = sum_on_gpu<shared_type>(nullptr);
  thrust::transform(thrust::device, values, values + 1, values, multiply<device_type>{});
  thrust::for_each(thrust::device, values, values + 1, multiply_in_place<device_type>{});
  thrust::transform(thrust::host, values, values + 1, values, multiply<host_type>{});
#endif
}
