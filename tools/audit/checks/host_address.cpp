#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool needs_host_memory_on_gpu(const pointer_use& use) {
  return use.in == space::host && !use.is_through_this &&
         ((use.by == side::device && use.dereferences()) ||
          is_one_of(use.how, {access::device_view, access::gpu_library}));
}

finding describe_host_address(const misuse& found) {
  constexpr std::string_view fix =
      "most GPUs cannot reach the host's own memory. Copy the data into memory from cudaMalloc, "
      "pass it by value, or make it managed or pinned";
  if (found.use.how == access::device_view)
    return finding_of(found, "a device_view is made over host memory", fix);
  if (found.use.how == access::gpu_library)
    return finding_of(found, in_quotes(found.via) + " is given host memory", fix);
  return finding_of(found, user_of(found) + ' ' + verb_of(found) + " host memory" + through(found),
                    fix);
}

}  // namespace

const check host_address_check{
    "host-address",
    level::warning,
    "A kernel or a GPU library dereferences an address of the host's stack, heap or static data.",
    nullptr,
    nullptr,
    {needs_host_memory_on_gpu, describe_host_address}};

}  // namespace hstdev::audit
