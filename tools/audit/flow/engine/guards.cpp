#include "flow/engine/guards.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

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
  for (std::vector open{start}; !open.empty();) {
    const std::size_t next = open.back();
    open.pop_back();
    if (is_seen[next]) continue;
    is_seen[next] = true;
    std::ranges::copy(successors(next), std::back_inserter(open));
  }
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

// A path that ends the program, or throws, is no way round.
std::vector<bool> guards::blocks_that_go_on(std::vector<bool> known) const {
  spread(known, [&](std::size_t index) {
    return function_.code.blocks[index].returns() ||
           std::ranges::any_of(successors(index), [&](std::size_t to) { return known[to]; });
  });
  return known;
}

bool guards::is_unavoidable(const std::vector<std::size_t>& faulty,
                            const std::vector<std::size_t>& rightly_using,
                            const std::function<bool(const decision&)>& is_flag) const {
  std::vector<bool> sure(decisions_.size());
  for (const std::size_t each : faulty) sure[each] = true;
  const std::vector<bool> goes_on = blocks_that_go_on(sure);

  const auto leads_round = [&](std::size_t branch, std::size_t other, std::size_t way) {
    if (!std::ranges::binary_search(branches_, branch)) return false;
    if (is_flag(decisions_[branch])) return true;
    if (rightly_using.empty()) return false;
    const std::vector<bool> aside = blocks_from(other, branch);
    const std::vector<bool> ahead = blocks_from(way, branch);
    return std::ranges::any_of(rightly_using,
                               [&](std::size_t each) { return aside[each] && !ahead[each]; });
  };
  spread(sure, [&](std::size_t index) {
    std::vector<std::size_t> open = successors(index);
    std::erase_if(open, [&](std::size_t to) { return !goes_on[to]; });
    const auto way = std::ranges::find_if(open, [&](std::size_t to) { return sure[to]; });
    return way != open.end() && std::ranges::all_of(open, [&](std::size_t other) {
             return sure[other] || !leads_round(index, other, *way);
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
