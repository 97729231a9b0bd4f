#include "flow/engine/guards.hpp"

#include <algorithm>
#include <utility>

#include "util/graph.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

guards::guards(const function_code& function, std::span<const decision> decisions)
    : function_(function), decisions_(decisions) {
  for (std::size_t each = 0; each < decisions.size(); ++each) {
    if (is_one_of(decisions[each].is, {scalar::computed, scalar::aliases, scalar::unknown}) &&
        !function.flow.blocks[each].tests_loop && successors(each).size() > 1) {
      branches_.push_back(each);
    }
  }
}

std::vector<std::size_t> guards::successors(std::size_t index) const {
  std::vector<std::size_t> found;
  const ir::block& from = function_.code.blocks[index];
  for (const edge& next : from.edges) {
    if (decisions_[index].allows(from, next)) found.push_back(next.to);
  }
  return found;
}

std::vector<bool> guards::blocks_from(std::size_t start, std::size_t stop) const {
  std::vector<bool> is_seen(decisions_.size());
  is_seen[stop] = true;
  const auto add_successors = [&](std::size_t block, auto add) {
    if (block != stop) std::ranges::for_each(successors(block), add);
  };
  for (const std::size_t each : reachable_nodes(std::vector{start}, add_successors))
    is_seen[each] = true;
  return is_seen;
}

void guards::spread(std::vector<bool>& marks, auto follows) const {
  const std::vector<std::size_t>& order = function_.flow.order;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    std::for_each(order.rbegin(), order.rend(), [&](std::size_t each) {
      if (!marks[each] && follows(each)) marks[each] = has_changed = true;
    });
  }
}

// The blocks from which the function can return. A path that exits or throws does not count as
// avoiding a use.
std::vector<bool> guards::blocks_that_go_on(std::vector<bool> known) const {
  spread(known, [&](std::size_t index) {
    return function_.code.blocks[index].returns() ||
           std::ranges::any_of(successors(index), [&](std::size_t to) { return known[to]; });
  });
  return known;
}

bool guards::is_unavoidable(const std::vector<std::size_t>& faulty,
                            const std::vector<std::size_t>& correctly_using,
                            const std::function<bool(const decision&)>& is_flag) const {
  std::vector<bool> sure(decisions_.size());
  for (const std::size_t each : faulty) sure[each] = true;
  const std::vector<bool> goes_on = blocks_that_go_on(sure);

  const auto avoids_fault = [&](std::size_t branch, std::size_t other, std::size_t taken) {
    if (!std::ranges::binary_search(branches_, branch)) return false;
    if (is_flag(decisions_[branch])) return true;
    if (correctly_using.empty()) return false;
    const std::vector<bool> aside = blocks_from(other, branch);
    const std::vector<bool> ahead = blocks_from(taken, branch);
    return std::ranges::any_of(correctly_using,
                               [&](std::size_t each) { return aside[each] && !ahead[each]; });
  };
  spread(sure, [&](std::size_t index) {
    std::vector<std::size_t> open = successors(index);
    std::erase_if(open, [&](std::size_t to) { return !goes_on[to]; });
    const auto taken = std::ranges::find_if(open, [&](std::size_t to) { return sure[to]; });
    return taken != open.end() && std::ranges::all_of(open, [&](std::size_t other) {
             return sure[other] || !avoids_fault(index, other, *taken);
           });
  });
  return sure.front();
}

bool guards::handles_failure(std::size_t block) const {
  // A call that may throw ends its block.
  while (successors(block).size() == 1 && successors(block).front() > block)
    block = successors(block).front();
  const std::vector<bool> goes_on = blocks_that_go_on(std::vector<bool>(decisions_.size()));
  return decisions_[block].is == scalar::status &&
         std::ranges::count_if(successors(block), [&](std::size_t to) { return goes_on[to]; }) > 1;
}

}  // namespace hstdev::audit
