#include "flow/survey.hpp"

#include <algorithm>
#include <iterator>

namespace hstdev::audit {

const symbol* variable_behind(const symbol& shadow, const program& whole) {
  if (shadow.is == role::kernel_stub) return nullptr;
  for (const device_pass_code& device : whole.devices) {
    const symbol* twin =
        device.code.find(shadow.registered_as.empty() ? shadow.name : shadow.registered_as);
    if (twin != nullptr && twin->reach == linkage::exported &&
        (twin->is == role::device_variable || twin->is == role::data)) {
      return twin;
    }
  }
  return nullptr;
}

symbol_set survey::with_users(auto is_start) const {
  symbol_set found;
  std::vector<const symbol*> open;
  std::ranges::copy_if(reached_, std::back_inserter(open),
                       [&](auto each) { return is_start(*each); });
  while (!open.empty()) {
    const symbol* next = open.back();
    open.pop_back();
    const auto users = users_.find(next);
    if (found.insert(next).second && users != users_.end()) {
      open.insert(open.end(), users->second.begin(), users->second.end());
    }
  }
  return found;
}

survey::survey(const program& given, const std::vector<const symbol*>& reached)
    : whole(given), shapes(given.host_counts_bytes), reached_(reached.begin(), reached.end()) {
  for (const symbol* each : reached) {
    for (const reference& to : each->references) {
      users_[to.target].push_back(each);
      if (to.how == use::call || to.target->is == role::kernel_stub) called_.insert(to.target);
    }
  }
  mattering_ = with_users([&](const symbol& each) {
    if (each.runs_on != side::host) return false;
    if (each.is == role::device_variable || !each.registered_as.empty()) return true;
    const callee_facts& known = facts(each);
    return known.view_of || known.means > meaning::runtime;
  });
  pinning_ = with_users([&](const symbol& each) {
    return each.runs_on == side::host && facts(each).means == meaning::pins;
  });
  making_code_ = with_users([](const symbol& each) {
    return each.runs_on == side::device &&
           std::ranges::any_of(each.references, [](const reference& to) {
             return to.target->is == role::function && to.how != use::call;
           });
  });
  const symbol* allocator = whole.host ? whole.host->find("_Znwm") : nullptr;
  replaces_new_ = allocator != nullptr && allocator->is == role::function;
}

const callee_facts& survey::facts(const symbol& callee) {
  const auto [known, is_new] = facts_.try_emplace(&callee);
  if (is_new) known->second = facts_about(callee);
  return known->second;
}

const schedule& survey::schedule_of(const symbol& function) {
  return schedules_.try_emplace(&function, function).first->second;
}

}  // namespace hstdev::audit
