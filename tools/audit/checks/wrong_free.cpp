#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// `free` of device memory is a device-address.
bool cannot_release(const pointer_use& use) {
  switch (use.how) {
    case access::free:
      return is_one_of(use.in, {space::managed, space::pinned});
    case access::free_device:
      return is_one_of(use.in, {space::host, space::registered, space::pinned});
    case access::free_pinned:
      return is_one_of(use.in, {space::host, space::device, space::managed});
    case access::free_async:
      return is_one_of(use.in, {space::host, space::registered, space::managed});
    default:
      return false;
  }
}

finding describe_wrong_free(const misuse& found) {
  const space in = found.use.in;
  const std::string kind = in == space::device    ? "device"
                           : in == space::managed ? "managed"
                           : in == space::pinned  ? "pinned"
                                                  : "host";
  return finding_of(
      found, in_quotes(found.via) + " cannot release " + kind + " memory",
      "release memory from malloc with free, from new with delete, from cudaMalloc and "
      "cudaMallocManaged with cudaFree, and from cudaMallocHost with cudaFreeHost");
}

}  // namespace

const check wrong_free_check{
    "wrong-free", level::error, "Memory goes to a function that cannot release it.",
    nullptr,      nullptr,      {cannot_release, describe_wrong_free}};

}  // namespace hstdev::audit
