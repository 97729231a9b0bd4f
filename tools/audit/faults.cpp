#include "faults.hpp"

#include <fnmatch.h>

#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "names.hpp"
#include "text.hpp"

namespace hstdev::audit {
namespace {

// The functions of <hstdev/detail/guard/wrong_side.hpp>, on the side where each fails the build.
std::optional<fault_kind> tripwire(const symbol& callee) {
  const auto is = [&](side wrong, std::string_view mangled) {
    return callee.runs_on == wrong && contains(callee.name, mangled);
  };
  if (is(side::device, "6hstdev6detail18use_host_only_typeI")) return fault_kind::host_only_type;
  if (is(side::device, "6hstdev6detail17read_std_orderingI"))
    return fault_kind::three_way_comparison;
  if (is(side::device, "6hstdev6detail17touch_host_memoryI")) return fault_kind::host_view_element;
  if (is(side::device, "6hstdev6detail17touch_long_doubleI"))
    return fault_kind::long_double_element;
  if (is(side::host, "6hstdev6detail20use_device_only_typeI")) return fault_kind::device_only_type;
  if (is(side::host, "6hstdev6detail19touch_device_memoryI"))
    return fault_kind::device_view_element;
  return std::nullopt;
}

// cudaMemcpyToSymbol and its kin are the legal use of a device variable's address.
bool reaches_symbol_api(const symbol& function) {
  std::unordered_set<const symbol*> seen{&function};
  for (std::vector<const symbol*> open{&function}; !open.empty();) {
    const symbol& next = *open.back();
    open.pop_back();
    if (next.name.starts_with("cuda") && contains(next.name, "Symbol")) return true;
    for (const reference& to : next.references) {
      if (to.how == use::call && seen.insert(to.target).second) open.push_back(to.target);
    }
  }
  return false;
}

class fault_finder {
 public:
  fault_finder(const program& code, const std::vector<std::string>& allowed) : allowed_(allowed) {
    for (const call_graph& device : code.devices) {
      for (const symbol& each : device) {
        for (const reference& to : each.references) {
          if (to.target->is == role::device_variable) shared_uses_.insert(to.where);
        }
      }
    }
    const std::vector<const symbol*> entries = entry_points(code);
    for (const side from : {side::host, side::device}) {
      std::vector<const symbol*> open;
      for (const symbol* entry : entries) {
        if (entry->runs_on == from && !is_allowed(*entry) && reached_.try_emplace(entry).second) {
          open.push_back(entry);
        }
      }
      walk(std::move(open));
    }
  }

  std::vector<fault> faults() && {
    for (const auto& [kind, site] : sites_) trace(kind, site);
    return std::move(faults_);
  }

 private:
  struct arrival {
    std::optional<frame> shortest;  // none for an entry point
    std::vector<frame> callers;
  };

  // Breadth first, so that each chain is as short as can be.
  void walk(std::vector<const symbol*> open) {
    for (std::size_t i = 0; i < open.size(); ++i) {
      for (const reference& made : open[i]->references) {
        const frame step{open[i], &made};
        const symbol& target = *made.target;
        if (is_allowed(target)) continue;
        if (const auto kind = judge(step)) {
          sites_.emplace_back(*kind, step);
        } else if (target.is != role::undefined && target.is != role::stand_in) {
          const auto [known, is_new] = reached_.try_emplace(&target, arrival{step, {}});
          known->second.callers.push_back(step);
          if (is_new) open.push_back(&target);
        }
      }
    }
  }

  std::optional<fault_kind> judge(frame step) const {
    const symbol& target = *step.made->target;
    const bool is_call = step.made->how == use::call;
    switch (target.is) {
      case role::host_function:
        return is_call ? fault_kind::host_function_called : fault_kind::host_function_address;
      case role::stand_in:
        // A table of virtual functions may hold one that the host never calls.
        if (step.function->is != role::function) return std::nullopt;
        return is_call ? fault_kind::device_function_called : fault_kind::device_function_address;
      case role::device_lambda:
        return fault_kind::device_lambda_called;
      case role::missing_kernel:
        return fault_kind::missing_kernel;
      case role::device_variable:
        if (target.runs_on == side::host && uses_value(step)) return fault_kind::device_variable;
        return std::nullopt;
      default:
        return tripwire(target);
    }
  }

  // Host code may keep such an address for the runtime. A line that the device compiles too means
  // the variable itself.
  bool uses_value(frame step) const {
    return step.made->how == use::access ||
           (step.made->how == use::hand_on && shared_uses_.contains(step.where()) &&
            !reaches_symbol_api(*step.function));
  }

  bool is_allowed(const symbol& callee) {
    if (allowed_.empty()) return false;
    const auto [known, is_new] = is_allowed_.try_emplace(&callee);
    if (is_new) {
      for (const std::string& name : {bare_name(callee.name), full_name(callee.name)}) {
        known->second |= std::ranges::any_of(allowed_, [&](const std::string& pattern) {
          return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
        });
      }
    }
    return known->second;
  }

  // Goes back from the site through libraries, to each of the user's lines that leads there.
  void trace(fault_kind kind, frame site) {
    struct link {
      frame step;
      std::size_t callee;
    };
    std::vector<link> links{{site, 0}};
    std::unordered_set<const symbol*> seen;
    const auto add_chain_to = [&](std::size_t last) {
      std::vector<frame> chain{links[last].step};
      for (; last != 0; last = links[last].callee) chain.push_back(links[links[last].callee].step);
      std::ranges::reverse(chain);
      add(kind, std::move(chain));
    };

    bool reaches_user = false;
    for (std::size_t i = 0; i < links.size(); ++i) {
      const frame step = links[i].step;
      if (step.where().is_own()) {
        reaches_user = true;
        add_chain_to(i);
      } else if (seen.insert(step.function).second) {
        for (const frame caller : reached_.at(step.function).callers) links.push_back({caller, i});
      }
    }
    if (!reaches_user) add_chain_to(0);
  }

  // `chain` ends at the user's line. Architectures and instantiations repeat a fault, so that line
  // and the culprit's name identify it.
  void add(fault_kind kind, std::vector<frame> chain) {
    if (!reported_.emplace(kind, chain.front().made->target->name, chain.back().where()).second)
      return;
    while (const auto caller = reached_.at(chain.back().function).shortest)
      chain.push_back(*caller);
    faults_.push_back({kind, std::move(chain)});
  }

  const std::vector<std::string>& allowed_;
  std::unordered_map<const symbol*, bool> is_allowed_;
  std::set<place> shared_uses_;
  std::unordered_map<const symbol*, arrival> reached_;
  std::vector<std::pair<fault_kind, frame>> sites_;
  std::set<std::tuple<fault_kind, std::string_view, place>> reported_;
  std::vector<fault> faults_;
};

}  // namespace

std::vector<fault> find_faults(const program& code, const std::vector<std::string>& allowed) {
  return fault_finder(code, allowed).faults();
}

}  // namespace hstdev::audit
