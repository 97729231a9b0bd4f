#include "checks/check.hpp"
#include "checks/wording.hpp"

namespace hstdev::audit {
namespace {

std::vector<finding> examine_code_addresses(evidence& given) {
  constexpr std::string_view fix_for_function =
      "each side has a function at an address of its own. Pass a functor, or take the address on "
      "the side that calls it";
  constexpr std::string_view fix_for_table =
      "virtual functions and virtual bases work only on the side that has constructed the object. "
      "Construct it there, or make the class a template argument";
  std::vector<finding> findings;
  for (const misuse& each : given.addresses().misuses) {
    const std::string other = each.kernel == nullptr ? "device" : "host";
    const space in = each.from.in;
    if (in == space::host_table || in == space::device_table) {
      findings.push_back(finding_of(
          each, user_of(each) + " uses the " + other + "'s virtual table" + through(each),
          fix_for_table));
    } else if (in == space::host_function || in == space::device_function) {
      findings.push_back(finding_of(
          each, user_of(each) + " calls a function at its address on the " + other + through(each),
          fix_for_function));
    }
  }
  return findings;
}

}  // namespace

const check code_address_check{
    "code-address", level::error,
    "A function's address or a virtual table is used on the other side than where it was taken.",
    nullptr, examine_code_addresses};

}  // namespace hstdev::audit
