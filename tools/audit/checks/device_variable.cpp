#include <map>
#include <unordered_set>

#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view fix_for_host =
    "the host does not see a device variable's value. Copy it with cudaMemcpyFromSymbol or "
    "cudaMemcpyToSymbol, or make it constexpr or __managed__";

std::string described_variable(const symbol& shadow) {
  return "device variable " + in_quotes(short_name(shadow.name));
}

// cudaMemcpyToSymbol and its kin are the legal use of a device variable's address.
std::unordered_set<const symbol*> callers_of_symbol_api(const reach& reached) {
  std::vector<const symbol*> open;
  for (const symbol* each : reached.symbols()) {
    if (each->name.starts_with("cuda") && contains(each->name, "Symbol")) open.push_back(each);
  }
  std::unordered_set<const symbol*> callers;
  while (!open.empty()) {
    const symbol& next = *open.back();
    open.pop_back();
    for (const frame caller : reached.uses_of(next)) {
      if (caller.is_call() && callers.insert(caller.function).second)
        open.push_back(caller.function);
    }
  }
  return callers;
}

// For each line at which device code uses a device variable, the functions that do.
std::multimap<place, const symbol*> uses_on_the_device(const program& whole) {
  std::multimap<place, const symbol*> uses;
  for (const device_pass_code& device : whole.devices) {
    for (const symbol& each : device.code) {
      for (const reference& to : each.references) {
        if (to.target->is == role::device_variable) uses.emplace(to.where, &each);
      }
    }
  }
  return uses;
}

std::vector<fault> find_device_variables(const reach& reached) {
  const auto may_mean_symbol = callers_of_symbol_api(reached);
  const auto device_uses = uses_on_the_device(reached.whole());
  // Host code may keep such an address for the runtime. Code that the device compiles too means the
  // variable itself. The passes number lambdas differently, so only the last name is compared.
  const auto is_for_both_sides = [&](frame site) {
    const auto [first, last] = device_uses.equal_range(site.where());
    return std::any_of(first, last, [&](const auto& use) {
      return unqualified_name(use.second->name) == unqualified_name(site.function->name);
    });
  };

  std::vector<fault> found;
  for (const frame site : reached.uses_of(role::device_variable)) {
    if (site.target().runs_on != side::host) continue;
    if (site.made->how == use::access ||
        (site.made->how == use::hand_on && !may_mean_symbol.contains(site.function) &&
         is_for_both_sides(site))) {
      found.push_back({site, "host code uses " + described_variable(site.target()), fix_for_host});
    }
  }
  return found;
}

finding shadow_misused(const misuse& found) {
  constexpr std::string_view fix =
      "in host code a device variable's name is only a handle. cudaGetSymbolAddress gives its "
      "address, and cudaMemcpyToSymbol and cudaMemcpyFromSymbol copy it";
  const std::string variable = described_variable(*found.from.named);
  const std::string shadow = "the host's copy of " + variable;
  if (found.is == misuse::kind::transfer) {
    return finding_of(found, in_quotes(found.via) + " is given " + shadow, fix);
  }
  if (found.is == misuse::kind::view)
    return finding_of(found, "a device_view is made over " + shadow, fix);
  if (found.kernel == nullptr) return finding_of(found, "host code uses " + variable, fix_for_host);
  return finding_of(found, user_of(found) + ' ' + verb_of(found) + ' ' + shadow + through(found),
                    fix);
}

std::vector<finding> examine_device_variables(evidence& given) {
  std::vector<finding> findings;
  for (const misuse& each : given.addresses().misuses) {
    if (each.is == misuse::kind::not_a_symbol) {
      findings.push_back(
          finding_of(each, in_quotes(each.via) + " is given no device variable",
                     "give it the variable itself, and not its address or its name"));
    } else if (each.from.in == space::shadow) {
      findings.push_back(shadow_misused(each));
    }
  }
  return findings;
}

}  // namespace

const check device_variable_check{
    "device-variable", level::error,
    "Host code uses a device variable, or hands on the host's copy of it.", find_device_variables,
    examine_device_variables};

}  // namespace hstdev::audit
