#include "checks/reach.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <unordered_set>

#include "model/names.hpp"
#include "util/graph.hpp"

namespace hstdev::audit {

std::vector<std::string> patterns_matching(const std::string& name,
                                           std::vector<std::string> patterns) {
  if (patterns.empty()) return {};
  const std::vector<std::string> spellings = spellings_of(name);
  std::erase_if(patterns, [&](const std::string& pattern) {
    return std::ranges::none_of(spellings, [&](const std::string& each) {
      return ::fnmatch(pattern.c_str(), each.c_str(), 0) == 0;
    });
  });
  return patterns;
}

reach::reach(const program& whole, const std::vector<const symbol*>& entries,
             std::vector<std::string> allowed, const std::function<bool(place)>& is_cut)
    : whole_(whole), allowed_(std::move(allowed)) {
  for (const side from : {side::host, side::device}) {
    const std::size_t first = order_.size();
    for (const symbol* entry : entries) {
      if (entry->runs_on == from && !is_allowed(*entry) && reached_.try_emplace(entry).second) {
        order_.push_back(entry);
        entries_.push_back(entry);
      }
    }
    walk_from(first, is_cut);
  }
}

reach reach::without(const std::function<bool(place)>& is_cut) const {
  return {whole_, entries_, allowed_, is_cut};
}

// Breadth first, so that each chain is as short as can be.
void reach::walk_from(std::size_t first, const std::function<bool(place)>& is_cut) {
  for (std::size_t i = first; i < order_.size(); ++i) {
    const symbol* from = order_[i];
    // The bodies of these stubs only exit.
    if (from->is == role::host_stub || from->is == role::device_lambda) continue;
    for (const reference& made : from->references) {
      if (is_allowed(*made.target) || (is_cut && is_cut(made.where))) continue;
      const frame step{from, &made};
      const auto [known, is_new] = reached_.try_emplace(made.target, arrival{step, {}});
      known->second.uses.push_back(step);
      if (is_new) order_.push_back(made.target);
    }
  }
}

bool reach::is_allowed(const symbol& callee) {
  if (allowed_.empty()) return false;
  const auto [known, is_new] = is_allowed_.try_emplace(&callee);
  if (is_new) {
    const std::vector<std::string> patterns = patterns_matching(callee.name, allowed_);
    known->second = !patterns.empty();
    matched_.insert(patterns.begin(), patterns.end());
  }
  return known->second;
}

std::span<const frame> reach::uses_of(const symbol& target) const {
  const auto found = reached_.find(&target);
  return found == reached_.end() ? std::span<const frame>() : found->second.uses;
}

std::vector<frame> reach::uses_of(role target) const {
  std::vector<frame> found;
  for (const symbol* each : order_) {
    if (each->is != target) continue;
    const auto uses = uses_of(*each);
    found.insert(found.end(), uses.begin(), uses.end());
  }
  return found;
}

std::vector<chain> reach::chains_to_own_code(frame site) const {
  struct link {
    frame step;
    std::size_t callee;
  };
  std::vector<link> links{{site, 0}};
  std::unordered_set<const symbol*> seen;
  std::vector<chain> found;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const frame step = links[i].step;
    if (step.where().is_own()) {
      chain& added = found.emplace_back(1, step);
      for (std::size_t k = i; k != 0; k = links[k].callee)
        added.push_back(links[links[k].callee].step);
      std::ranges::reverse(added);
    } else if (seen.insert(step.function).second) {
      for (const frame caller : uses_of(*step.function)) links.push_back({caller, i});
    }
  }
  if (found.empty()) found.emplace_back(1, site);
  return found;
}

std::vector<frame> reach::paths_to(std::vector<frame> sites) const {
  std::vector<const symbol*> functions(sites.size());
  std::ranges::transform(sites, functions.begin(), &frame::function);
  reachable_nodes(functions, [&](const symbol* callee, auto add) {
    for (const frame caller : uses_of(*callee)) add(sites.emplace_back(caller).function);
  });
  return sites;
}

chain reach::completed(chain start) const {
  while (const auto caller = reached_.at(start.back().function).shortest) start.push_back(*caller);
  return start;
}

}  // namespace hstdev::audit
