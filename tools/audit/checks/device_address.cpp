#include "checks/check.hpp"
#include "checks/wording.hpp"

namespace hstdev::audit {
namespace {

std::vector<finding> examine_device_addresses(evidence& given) {
  constexpr std::string_view fix =
      "the host cannot reach device memory. Copy it with cudaMemcpy, free it with cudaFree, and "
      "give Thrust a device_ptr or the policy thrust::device";
  std::vector<finding> findings;
  for (const misuse& each : given.addresses().misuses) {
    if (each.from.in != space::device || each.is == misuse::kind::not_a_symbol) continue;
    findings.push_back(finding_of(each,
                                  each.is == misuse::kind::view
                                      ? "a host_view is made over device memory"
                                      : "host code " + verb_of(each) + " device memory",
                                  fix));
  }
  return findings;
}

}  // namespace

const check device_address_check{"device-address", level::error,
                                 "Host code touches memory from cudaMalloc and its kin.", nullptr,
                                 examine_device_addresses};

}  // namespace hstdev::audit
