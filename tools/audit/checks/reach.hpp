// The walk that the checks share: all that a program can come to from its entry points.

#ifndef HSTDEV_AUDIT_CHECKS_REACH_HPP
#define HSTDEV_AUDIT_CHECKS_REACH_HPP

#include <optional>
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

class reach {
 public:
  // It passes over what matches one of the shell patterns in `allowed`, and all that that calls.
  reach(const program& whole, const std::vector<const symbol*>& entries,
        const std::vector<std::string>& allowed);

  const program& whole() const { return whole_; }
  const std::vector<const symbol*>& symbols() const { return order_; }

  bool includes(const symbol& target) const { return reached_.contains(&target); }
  std::span<const frame> uses_of(const symbol& target) const;
  std::vector<frame> uses_of(role target) const;

  // Goes back from `site` through libraries, to each of the user's lines that leads there.
  std::vector<chain> chains_to_own_code(frame site) const;

  // Continues `start` by the shortest way to an entry point.
  chain completed(chain start) const;

 private:
  struct arrival {
    std::optional<frame> shortest;  // none for an entry point
    std::vector<frame> uses;
  };

  bool is_allowed(const symbol& callee);
  void walk_from(std::size_t first);

  const program& whole_;
  const std::vector<std::string>& allowed_;
  std::unordered_map<const symbol*, bool> is_allowed_;
  std::unordered_map<const symbol*, arrival> reached_;
  std::vector<const symbol*> order_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_REACH_HPP
