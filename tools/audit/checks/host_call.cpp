#include "checks/check.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<fault> find_host_calls(const reach& reached) {
  std::vector<fault> found;
  for (const frame site : reached.uses_of(role::host_function)) {
    if (site.target().name == throw_expression) {
      found.push_back({site, "device code uses 'throw'",
                       "a kernel cannot throw, and nvcc drops the code that leads there. Return "
                       "the error, or keep the throw out of device code"});
      continue;
    }
    // The compiler's own, for the operators of _Complex and so of std::complex.
    const bool is_complex = site.target().name.starts_with("__c99_");
    const std::string name = in_quotes(short_name(site.target().name));
    found.push_back(
        {site,
         site.is_call() ? "device code calls host function " + name
                        : "device code takes the address of host function " + name,
         is_complex
             ? "nvcc has the arithmetic of std::complex only for the host. Use cuda::std::complex"
             : "nvcc drops a host function from device code. Mark it __host__ __device__, or "
               "keep it out of kernels"});
  }
  return found;
}

}  // namespace

const check host_call_check{"host-call", level::error,
                            "Device code calls a host function, or takes its address.",
                            find_host_calls};

}  // namespace hstdev::audit
