#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// The runtime inspects the end that the direction assigns to the host, and accepts any memory
// there.
bool copies_host_memory_as_device(const pointer_use& use) {
  return use.how == access::copy_on_device && use.in == space::host;
}

finding describe_copy_direction(const misuse& found) {
  return finding_of(
      found, in_quotes(found.via) + " is given host memory for the device's end of the copy",
      "a copy takes its target first and its source second. Swap them, correct the direction, or "
      "give cudaMemcpyDefault");
}

}  // namespace

const check copy_direction_check{"copy-direction",
                                 level::error,
                                 "A copy's direction names the device for the host's own memory.",
                                 nullptr,
                                 nullptr,
                                 {copies_host_memory_as_device, describe_copy_direction}};

}  // namespace hstdev::audit
