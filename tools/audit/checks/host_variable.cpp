#include "checks/check.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<fault> find_host_variables(const reach& reached) {
  std::vector<fault> found;
  for (const frame site : reached.uses_of(role::host_variable)) {
    found.push_back({site,
                     "device code uses host variable " + in_quotes(short_name(site.target().name)),
                     "in device code, nvcc gives a host variable the address 0. Mark it __device__ "
                     "or __constant__, or pass its value to the kernel"});
  }
  return found;
}

}  // namespace

const check host_variable_check{"host-variable", level::error,
                                "Device code uses a variable of the host.", find_host_variables};

}  // namespace hstdev::audit
