// Where nvcc leaves views no way. docs/limits.md states each of these, and what to write instead.
// flags: --extended-lambda

#include <hstdev/hstdev.hpp>

#include "support/callers.hpp"

template <class F>
void fill_from_template(hstdev::host_view<int> view, F f) {
  hstdev::transform(view, f);
}

#ifdef SHARED_FUNCTION_NOT_INLINE
// error: hstdev: host code touches an element of a device_view
HSTDEV_HOST_DEVICE int first(hstdev::device_view<int> view) { return view(0); }
#else
HSTDEV_HOST_DEVICE inline int first(hstdev::device_view<int> view) { return view(0); }
#endif

void on_host([[maybe_unused]] hstdev::host_view<int> host,
             [[maybe_unused]] hstdev::device_view<int> device) {
#ifdef PLAIN_DEVICE_FUNCTOR_FROM_TEMPLATE
  // missed: `transform` catches such a functor only if its caller is no template
  // audit: error: host code calls device function 'plain_device::operator
  fill_from_template(host, plain_device{});
#elif defined(SHARED_LAMBDA)
  // error: hstdev: host code touches an element of a device_view
  launch([=] __host__ __device__() { device(0) = 1; });
#else
  launch([=] __device__() { device(0) = 1; });
  const cuda::std::mdspan<int, cuda::std::dextents<std::size_t, 1>> plain(device);
  launch([=] __host__ __device__() { plain(0) = 1; });
#endif
}
