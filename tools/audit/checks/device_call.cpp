#include "checks/check.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<fault> find_device_calls(const reach& reached) {
  constexpr std::string_view fix =
      "a device function does not exist on the host. Mark it __host__ __device__, or call it from "
      "a kernel";
  std::vector<fault> found;
  for (const frame site : reached.uses_of(role::host_stub)) {
    // A vtable may hold a device function that the host never calls.
    if (site.function->is == role::data && is_vtable_or_thunk(site.function->name)) continue;
    const std::string name = in_quotes(short_name(site.target().name));
    fault& added = found.emplace_back(
        fault{site,
              site.is_call() ? "host code calls device function " + name
                             : "host code takes the address of device function " + name,
              fix});
    if (site.function->is == role::data) {
      added.details.push_back("the address is in " + in_quotes(short_name(site.function->name)));
    }
  }
  for (const frame site : reached.uses_of(role::device_lambda)) {
    found.push_back({site, "host code calls a __device__ lambda", fix});
  }
  return found;
}

}  // namespace

const check device_call_check{"device-call", level::error,
                              "Host code calls a device function or lambda, or takes its address.",
                              find_device_calls};

}  // namespace hstdev::audit
