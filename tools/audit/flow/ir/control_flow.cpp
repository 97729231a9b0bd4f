#include "flow/ir/control_flow.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "util/graph.hpp"

namespace hstdev::audit {
namespace {

using block_lists = std::vector<std::vector<std::size_t>>;

std::vector<std::size_t> reverse_postorder(const block_lists& successors) {
  std::vector<std::size_t> order;
  std::vector<bool> is_seen(successors.size());
  std::vector<std::pair<std::size_t, std::size_t>> open{{0, 0}};
  is_seen[0] = true;
  while (!open.empty()) {
    auto& [current, next] = open.back();
    if (next == successors[current].size()) {
      order.push_back(current);
      open.pop_back();
    } else if (const std::size_t to = successors[current][next++]; !is_seen[to]) {
      is_seen[to] = true;
      open.emplace_back(to, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

void set_order(control_flow& plan, const block_lists& successors) {
  plan.order = reverse_postorder(successors);
  for (std::size_t i = 0; i < plan.order.size(); ++i) plan.blocks[plan.order[i]].position = i;
}

// For the start of each loop, its blocks in ascending order.
std::map<std::size_t, std::vector<std::size_t>> loops_in(const control_flow& plan,
                                                         const block_lists& successors) {
  const auto position = [&](std::size_t index) { return plan.blocks[index].position; };
  block_lists predecessors(successors.size());
  std::map<std::size_t, std::vector<std::size_t>> loops;
  for (const std::size_t from : plan.order) {
    for (const std::size_t to : successors[from]) {
      predecessors[to].push_back(from);
      if (position(to) <= position(from)) loops[to].push_back(from);
    }
  }
  for (auto& [start, members] : loops) {
    members = reachable_nodes(members, [&, header = start](std::size_t block, auto add) {
      for (const std::size_t each : predecessors[block]) {
        if (block != header && position(each) >= position(header)) add(each);
      }
    });
    std::ranges::sort(members);
  }
  return loops;
}

std::vector<bool> blocks_that_can_return(const ir::code& body) {
  block_lists predecessors(body.blocks.size());
  std::vector<std::size_t> returning;
  for (std::size_t i = 0; i < body.blocks.size(); ++i) {
    for (const edge& next : body.blocks[i].edges) predecessors[next.to].push_back(i);
    if (body.blocks[i].returns()) returning.push_back(i);
  }
  std::vector<bool> can_return(body.blocks.size());
  const auto add_predecessors = [&](std::size_t block, auto add) {
    std::ranges::for_each(predecessors[block], add);
  };
  for (const std::size_t each : reachable_nodes(returning, add_predecessors))
    can_return[each] = true;
  return can_return;
}

// A loop's counters are the variables that arithmetic sets, directly or through a temporary.
std::vector<std::size_t> counters_in(const std::vector<std::size_t>& loop, const ir::code& body) {
  std::set<std::size_t> found;
  for (const std::size_t index : loop) {
    for (const ir::instruction& step : body.blocks[index].instructions) {
      const bool copies_one = step.does == operation::copy &&
                              step.operands[0].is == operand::kind::variable &&
                              found.contains(step.operands[0].index());
      if (step.result != ir::none && (step.does == operation::compute || copies_one)) {
        found.insert(static_cast<std::size_t>(step.result));
      }
    }
  }
  return {found.begin(), found.end()};
}

void order_blocks(control_flow& plan, const ir::code& body) {
  const std::vector<bool> can_return = blocks_that_can_return(body);
  block_lists successors(body.blocks.size());
  for (std::size_t i = 0; i < body.blocks.size(); ++i) {
    for (const edge& next : body.blocks[i].edges) {
      if (next.is_exceptional && !can_return[next.to]) continue;
      if (next.is_exceptional) plan.blocks[i].handler = next.to;
      successors[i].push_back(next.to);
    }
  }
  set_order(plan, successors);
  auto loops = loops_in(plan, successors);
  if (loops.empty()) return;

  // Visiting a loop's exits first makes its blocks contiguous in the order.
  std::vector<int> depths(body.blocks.size());
  for (const auto& [start, members] : loops) {
    for (const std::size_t each : members) ++depths[each];
  }
  for (auto& list : successors) {
    std::ranges::sort(list, {}, [&](std::size_t each) { return std::pair(depths[each], each); });
  }
  set_order(plan, successors);
  loops = loops_in(plan, successors);

  const auto position = [&](std::size_t index) { return plan.blocks[index].position; };
  for (const auto& [start, members] : loops) {
    plan.blocks[start].starts_loop = true;
    plan.blocks[start].counters = counters_in(members, body);
    plan.blocks[std::ranges::max(members, {}, position)].ends_loops.push_back(start);
    std::optional<std::size_t> first_exit;
    for (const std::size_t each : members) {
      const bool leaves = successors[each].size() > (plan.blocks[each].handler ? 2U : 1U) &&
                          !std::ranges::all_of(successors[each], [&all = members](std::size_t to) {
                            return std::ranges::binary_search(all, to);
                          });
      if (leaves && (!first_exit || position(each) < position(*first_exit))) first_exit = each;
    }
    if (first_exit) plan.blocks[*first_exit].tests_loop = true;
    // The successors are sorted by their depth.
    if (first_exit == start && successors[start].size() == 2 && successors[start].back() != start)
      plan.blocks[start].body = successors[start].back();
  }
  for (auto& each : plan.blocks) std::ranges::sort(each.ends_loops, std::greater{}, position);
}

void place_variables(control_flow& plan, const ir::code& body, side runs_on) {
  std::vector<bool> is_set(body.variables.size());
  std::vector<bool> is_read(body.variables.size());
  std::fill_n(is_set.begin(), body.parameter_count, true);
  const auto note_use = [&](ir::operand given) {
    if (given.is == operand::kind::variable) is_read[given.index()] = true;
    if (given.is == operand::kind::variable_address) plan.is_in_memory[given.index()] = true;
  };
  std::optional<std::size_t> returned;
  for (const std::size_t index : plan.order) {
    for (const ir::instruction& step : body.blocks[index].instructions) {
      std::ranges::for_each(step.operands, note_use);
      if (step.does == operation::leave && !step.operands.empty() &&
          step.operands.front().is == operand::kind::variable) {
        returned = step.operands.front().index();
      }
      if (step.result == ir::none) continue;
      const auto result = static_cast<std::size_t>(step.result);
      if (is_set[result] || is_read[result]) plan.is_in_memory[result] = true;
      is_set[result] = true;
    }
    note_use(body.blocks[index].selector);
  }
  if (returned && runs_on == side::host && !is_set[*returned] && !plan.is_in_memory[*returned]) {
    plan.result_slot = returned;
  }
}

}  // namespace

control_flow::control_flow(const ir::code& function, side runs_on)
    : blocks(function.blocks.size()), is_in_memory(function.variables.size()) {
  order_blocks(*this, function);
  place_variables(*this, function, runs_on);
}

}  // namespace hstdev::audit
