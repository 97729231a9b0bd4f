// Data on the wrong side, and calls of transform that cannot work.
// flags: --extended-lambda

#include <hstdev/hstdev.hpp>

#include <functional>
#include <vector>

#include "support/functors.hpp"

using hstdev::device_view;
using hstdev::host_view;
using hstdev::transform;

struct untagged_host {
  int operator()(int x) const { return x; }
};
struct untagged_device {
  __device__ int operator()(int x) const { return x; }
};

__global__ void kernel([[maybe_unused]] host_view<int> host, device_view<int> device) {
#ifdef HOST_ELEMENT_IN_KERNEL
  // error: touches an element of a host_view<int>.*use a device_view|use_a_device_view
  device(0) = host(0);
#elif defined(HOST_LOOP_IN_KERNEL)
  // error: touches an element of a host_view<int>.*use a device_view|use_a_device_view
  for (const int x : host) device(0) += x;
#else
  for (int& x : device) x = static_cast<int>(host.end() - host.begin());
#endif
}

void on_host([[maybe_unused]] host_view<int> host, [[maybe_unused]] device_view<int> device,
             [[maybe_unused]] std::vector<int>& vector) {
#ifdef DEVICE_ELEMENT_ON_HOST
  // error: hstdev: host code touches an element of a device_view.*copy the data to the host
  host(0) = device(0);
#elif defined(DEVICE_LOOP_ON_HOST)
  // error: hstdev: host code touches an element of a device_view.*copy the data to the host
  for (int& x : device) x = 0;
#elif defined(MANAGED_BETWEEN_SIDES)
  // error: hstdev: transform mixes host and device views
  transform(hstdev::managed_view<int>(), std::plus{}, host, device);
#elif defined(HOST_MEMORY_AS_DESTINATION)
  // error: hstdev: transform mixes host and device views
  transform(host_view(vector), multiply<shared_type>{}, device);
#elif defined(CONTAINER_FOR_VIEW)
  // error: hstdev: transform.* takes views only
  transform(vector, untagged_host{}, host);
#elif defined(UNEQUAL_RANKS)
  // error: hstdev: the views of a transform must all have the same rank
  transform(host, untagged_host{}, host_view(vector.data(), 1, 1));
#elif defined(CONST_OUTPUT)
  // error: hstdev: the output of transform is a view of const elements
  transform(host_view<const int>(host), untagged_host{}, host);
#elif defined(STREAM_FOR_HOST_VIEWS)
  // error: hstdev: transform over host views .* leave the stream out
  transform(cudaStreamPerThread, host, untagged_host{}, host);
#elif defined(HOST_FUNCTOR_ON_DEVICE)
  // error: hstdev: transform over device views is given a host-only function
  transform(device, multiply<host_type>{}, device);
#elif defined(UNTAGGED_HOST_FUNCTOR_ON_DEVICE)
  // error: calling a __host__ function.*untagged_host
  transform(device, untagged_host{}, device);
#elif defined(HOST_LAMBDA_ON_DEVICE)
  // error: calling a constexpr __host__ function|closure type for a lambda
  transform(device, [](int x) { return x; }, device);
#elif defined(DEVICE_FUNCTOR_ON_HOST)
  // error: hstdev: transform over host views is given a device-only function
  transform(host, multiply<device_type>{}, host);
#elif defined(DEVICE_LAMBDA_ON_HOST)
  // error: hstdev: transform over host views is given a device-only function
  transform(host, [] __device__(int x) { return x; }, host);
#elif defined(UNTAGGED_DEVICE_FUNCTOR_ON_HOST)
  // error: calling a __device__ function.*untagged_device
  transform(host, untagged_device{}, host);
#else
  host(0) = static_cast<int>(device.size());
  transform(host_view(vector), untagged_host{}, host);
  transform(host, multiply<host_type>{}, host);
  transform(device, untagged_device{}, device);
  transform(cudaStreamPerThread, device, multiply<device_type>{}, device);
#endif
}
