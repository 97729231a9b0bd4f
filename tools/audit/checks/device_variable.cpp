#include <map>
#include <unordered_set>

#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "model/names.hpp"
#include "util/graph.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view fix_for_host =
    "the host does not see a device variable's value. Copy it with cudaMemcpyFromSymbol or "
    "cudaMemcpyToSymbol, or make it constexpr or __managed__";

std::string described_variable(const std::string& name) {
  return "device variable " + in_quotes(short_name(name));
}

// cudaMemcpyToSymbol and its kin are the legal use of a device variable's address.
std::unordered_set<const symbol*> callers_of_symbol_api(const reach& reached) {
  std::vector<const symbol*> api;
  std::ranges::copy_if(reached.symbols(), std::back_inserter(api), [](const symbol* each) {
    return each->name.starts_with("cuda") && contains(each->name, "Symbol");
  });
  const auto callers = reachable_nodes(api, [&](const symbol* callee, auto add) {
    for (const frame use : reached.uses_of(*callee)) {
      if (use.is_call()) add(use.function);
    }
  });
  return {callers.begin(), callers.end()};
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
  // Host code may keep a device variable's address to give it to the runtime. But code that the
  // device compiles too means the variable itself. The passes number lambdas differently, so only
  // the unqualified name is compared.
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
        (site.made->how == use::pass_on && !may_mean_symbol.contains(site.function) &&
         is_for_both_sides(site))) {
      found.push_back(
          {site, "host code uses " + described_variable(site.target().name), fix_for_host});
    }
  }
  return found;
}

// The host has the value of a constant, and so may read that and copy from it.
bool misuses_device_variable(const pointer_use& use) {
  if (is_one_of(use.how, {access::symbol, access::symbol_query}))
    return is_one_of(use.in, {space::host, space::device});
  if (use.by == side::device ||
      is_one_of(use.how, {access::device_view, access::gpu_library, access::copy_to}))
    return is_shadow(use.in);
  return use.in == space::shadow &&
         (use.dereferences() || is_one_of(use.how, {access::copy_from, access::free}));
}

finding describe_device_variable(const misuse& found) {
  if (!is_shadow(found.use.in)) {
    return finding_of(found, in_quotes(found.via) + " is given no device variable",
                      "give it the variable itself, and not its address or its name");
  }
  constexpr std::string_view fix =
      "in host code a device variable's name is only a handle. cudaGetSymbolAddress gives its "
      "address, and cudaMemcpyToSymbol and cudaMemcpyFromSymbol copy it";
  const std::string variable = described_variable(found.from.named->name());
  const std::string shadow = "the host's copy of " + variable;
  if (is_one_of(found.use.how, {access::gpu_library, access::copy_from, access::copy_to})) {
    return finding_of(found, in_quotes(found.via) + " is given " + shadow, fix);
  }
  if (found.use.how == access::device_view)
    return finding_of(found, "a device_view is made over " + shadow, fix);
  if (found.kernel == nullptr) return finding_of(found, "host code uses " + variable, fix_for_host);
  return finding_of(found, user_of(found) + ' ' + verb_of(found) + ' ' + shadow + through(found),
                    fix);
}

}  // namespace

const check device_variable_check{
    "device-variable",
    level::error,
    "Host code uses a device variable, or hands on the host's copy of it.",
    find_device_variables,
    nullptr,
    {misuses_device_variable, describe_device_variable}};

}  // namespace hstdev::audit
