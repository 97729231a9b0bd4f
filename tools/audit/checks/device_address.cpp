#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool touches_device_memory_on_host(const pointer_use& use) {
  return use.in == space::device && use.by == side::host &&
         (use.dereferences() || is_one_of(use.how, {access::host_view, access::free}));
}

finding describe_device_address(const misuse& found) {
  return finding_of(
      found,
      found.use.how == access::host_view ? "a host_view is made over device memory"
                                         : "host code " + verb_of(found) + " device memory",
      "the host cannot reach device memory. Copy it with cudaMemcpy, free it with cudaFree, and "
      "give Thrust a device_ptr or the policy thrust::device");
}

}  // namespace

const check device_address_check{
    "device-address", level::error, "Host code touches memory from cudaMalloc and its kin.",
    nullptr,          nullptr,      {touches_device_memory_on_host, describe_device_address}};

}  // namespace hstdev::audit
