// Reachability in the call graph: all that a program can reach from its entry points.

#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/program.hpp"

namespace hstdev::audit {

// One reference, with the function that makes it.
struct frame {
  const symbol* function;
  const reference* made;

  place where() const { return made->where; }
  const symbol& target() const { return *made->target; }
  bool is_call() const { return made->how == use::call; }
};

// From a reference out to an entry point.
using chain = std::vector<frame>;

// Those of the shell patterns that match some spelling of the mangled name.
std::vector<std::string> patterns_matching(const std::string& name,
                                           std::vector<std::string> patterns);

class reach {
 public:
  // Prunes each function that matches one of the shell patterns in `allowed`, with all that it
  // calls.
  reach(const program& whole, const std::vector<const symbol*>& entries,
        std::vector<std::string> allowed, const std::function<bool(place)>& is_cut = {});

  // The same walk without the references at some places. A kernel that has launches stays reachable
  // only through one of them.
  reach without(const std::function<bool(place)>& is_cut) const;

  const program& whole() const { return whole_; }
  const std::vector<const symbol*>& symbols() const { return order_; }

  const std::vector<std::string>& allowed() const { return allowed_; }
  bool has_matched(const std::string& pattern) const { return matched_.contains(pattern); }

  bool includes(const symbol& target) const { return reached_.contains(&target); }
  std::span<const frame> uses_of(const symbol& target) const;
  std::vector<frame> uses_of(role target) const;

  // Goes back from `site` through libraries, to each of the user's lines that leads there.
  std::vector<chain> chains_to_own_code(frame site) const;

  // These references, and each that leads to one of them.
  std::vector<frame> paths_to(std::vector<frame> sites) const;

  // Continues `start` by the shortest path to an entry point.
  chain completed(chain start) const;

 private:
  struct arrival {
    std::optional<frame> shortest;  // none for an entry point
    std::vector<frame> uses;
  };

  bool is_allowed(const symbol& callee);
  void walk_from(std::size_t first, const std::function<bool(place)>& is_cut);

  const program& whole_;
  std::vector<const symbol*> entries_;  // without the kernels that the host launches
  std::vector<std::string> allowed_;
  std::set<std::string> matched_;
  std::unordered_map<const symbol*, bool> is_allowed_;
  std::unordered_map<const symbol*, arrival> reached_;
  std::vector<const symbol*> order_;
};

}  // namespace hstdev::audit
