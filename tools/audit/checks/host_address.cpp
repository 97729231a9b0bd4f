#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "read/source/questions.hpp"

namespace hstdev::audit {
namespace {

std::vector<finding> examine_host_addresses(evidence& given) {
  constexpr std::string_view fix =
      "most GPUs cannot reach the host's own memory. Copy the data into memory from cudaMalloc, "
      "pass it by value, or make it managed or pinned";
  std::vector<finding> findings;
  for (const misuse& each : given.addresses().misuses) {
    if (each.from.in != space::host || each.is_of_captured_this()) continue;
    if (each.is == misuse::kind::view) {
      findings.push_back(finding_of(each, "a device_view is made over host memory", fix));
    } else if (each.kernel != nullptr) {
      findings.push_back(finding_of(
          each, user_of(each) + ' ' + verb_of(each) + " host memory" + through(each), fix));
    }
  }
  if (!findings.empty() && asks_for_pageable_access(given.ask.host_source())) return {};
  return findings;
}

}  // namespace

const check host_address_check{
    "host-address", level::warning,
    "A kernel follows an address of the host's stack, heap or static data.", nullptr,
    examine_host_addresses};

}  // namespace hstdev::audit
