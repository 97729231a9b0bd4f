#include <map>
#include <unordered_set>

#include "checks/check.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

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
      found.push_back(
          {site, "host code uses device variable " + in_quotes(short_name(site.target().name)),
           "the host does not see a device variable's value. Copy it with "
           "cudaMemcpyFromSymbol, or make it constexpr or __managed__"});
    }
  }
  return found;
}

}  // namespace

const check device_variable_check{"device-variable", level::error,
                                  "Host code reads or writes a device variable.",
                                  find_device_variables};

}  // namespace hstdev::audit
