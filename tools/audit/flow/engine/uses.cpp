#include "flow/engine/uses.hpp"

#include <algorithm>
#include <optional>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

void add_tick(std::vector<tick>& ticks, tick now) {
  if (ticks.empty() || ticks.back() != now) ticks.push_back(now);
}

bool is_stub(const definition& function) {
  return function.entity.is == ir::entity::kind::kernel_stub;
}

bool passes_through_own_host_code(const misuse& found) {
  return std::ranges::any_of(found.chain, [](const misuse::step& each) {
    const ir::entity& function = each.function->entity;
    return function.runs_on == side::host && !function.is_standard && !is_stub(*each.function) &&
           each.where.is_own();
  });
}

// Whether the address was taken during that call, so that no caller can have chosen another.
bool owns(const frame_state& ended, const misuse& found) {
  return ended.caller == nullptr ||
         (ended.started <= found.born && !ended.is_on_device() && !ended.is_standard() &&
          ended.kernel == nullptr && found.chain.back().where.file != nullptr);
}

// Whether the flag is stored in one object with the pointer, or is the result of a query about that
// memory.
bool is_about(context& run, const decision& flag, object_id misused) {
  if (flag.read_from == 0 || flag.read_from == misused) return flag.read_from == misused;
  return std::ranges::any_of(run.heap.cells_of(flag.read_from), [&](const cell& each) {
    return std::ranges::count(run.heap.values.targets(each.held), misused, &target::object) > 0;
  });
}

class misuse_filter {
 public:
  misuse_filter(context& run, frame_state& ended)
      : run_(run), ended_(ended), guards_(ended.body, ended.decisions) {
    for (std::size_t i = 0; i < ended.decisions.size(); ++i) {
      if (ended.decisions[i].ended != 0) by_start_[ended.decisions[i].started] = i;
    }
    for (const std::size_t each : guards_.branches()) {
      if (ended.decisions[each].is >= scalar::aliases) flags_.push_back(each);
    }
  }

  // Whether the misuses of one object, which stand in the blocks `faulty`, cannot be avoided.
  bool is_sure(const misuse& first, const std::vector<std::size_t>& faulty, bool is_owner) {
    if (first.use.how == access::symbol_query && guards_.handles_failure(faulty.front()))
      return false;
    // A captured `this` is wrong on the GPU, whichever branch launches the lambda.
    if (first.use.is_through_this || guards_.branches().empty()) return true;

    // A branch in a library counts as a flag only if it leads to a callback of the user's. One that
    // leads to a deleter does not.
    const bool is_library =
        ended_.is_standard() && (releases(first.use.how) || !passes_through_own_host_code(first));
    const auto is_flag = [&](const decision& branch) {
      if (branch.is != scalar::unknown) return branch.is == scalar::aliases;
      return !is_library && (!is_owner || is_about(run_, branch, first.object));
    };
    const std::vector<std::size_t> correctly_using = blocks_that_use_it(first);
    run_.heap.work += flags_.size() / 4;
    if (correctly_using.empty() && std::ranges::none_of(flags_, [&](std::size_t each) {
          return is_flag(ended_.decisions[each]);
        })) {
      return true;
    }
    return afford_walk() && guards_.is_unavoidable(faulty, correctly_using, is_flag);
  }

  bool is_behind_a_flag(const std::vector<std::size_t>& faulty) {
    const auto is_flag = [](const decision& branch) { return branch.is == scalar::unknown; };
    return !flags_.empty() && run_.heap.work < run_.budget && afford_walk() &&
           !guards_.is_unavoidable(faulty, {}, is_flag);
  }

 private:
  bool afford_walk() {
    run_.heap.work += ended_.decisions.size();
    const bool can = run_.heap.work < run_.budget * budget::overdraft;
    run_.is_over_budget |= !can;
    return can;
  }

  std::vector<std::size_t> blocks_that_use_it(const misuse& found) const {
    const object& used = run_.heap[found.object];
    const std::vector<tick>& ticks = releases(found.use.how) ? used.releases : used.uses;
    std::vector<std::size_t> blocks;
    for (auto each = std::ranges::lower_bound(ticks, ended_.started); each != ticks.end();) {
      const auto next = by_start_.upper_bound(*each);
      const tick next_start = next == by_start_.end() ? run_.clock + 1 : next->first;
      if (next != by_start_.begin()) {
        const std::size_t block = std::prev(next)->second;
        if (*each <= ended_.decisions[block].ended) blocks.push_back(block);
      }
      each = std::lower_bound(each, ticks.end(), next_start);
    }
    return blocks;
  }

  context& run_;
  frame_state& ended_;
  guards guards_;
  std::map<tick, std::size_t> by_start_;
  std::vector<std::size_t> flags_;
};

}  // namespace

void note_correct_use(context& run, object_id id) { add_tick(run.heap[id].uses, run.clock); }

bool is_correctly_used(context& run, const misuse& found, tick from, tick to) {
  const object& used = run.heap[found.object];
  const std::vector<tick>& ticks = releases(found.use.how) ? used.releases : used.uses;
  const auto next = std::ranges::lower_bound(ticks, from);
  return next != ticks.end() && *next <= to;
}

void check_use(context& run, const value& pointer, access how, std::string_view given_to) {
  if (!pointer.has_targets()) return;
  frame_state& top = *run.top;
  const std::string_view via =
      top.is_on_device() && pointer.via != nullptr ? *pointer.via : given_to;
  // Every function that frees accepts null, so a pointer that may be null is no finding.
  bool are_all_wrong = releases(how) ? pointer.is == scalar::nothing : pointer.is_known();
  std::optional<misuse> found;
  for (const target each : run.heap.values.targets(pointer)) {
    const space in = run.space_of(each.object);
    const pointer_use use{how, top.function.entity.runs_on, in,
                          top.is_on_device() && via == "this" && in <= space::self};
    const auto misuse_tests = run.shared.misuse_tests;
    const auto subscriber = in == space::unknown
                                ? misuse_tests.end()
                                : std::ranges::find_if(misuse_tests, [&](misuse_test is_misuse) {
                                    return is_misuse(use);
                                  });
    object& used = run.heap[each.object];
    if (subscriber == misuse_tests.end()) {
      are_all_wrong = false;
      add_tick(releases(how) ? used.releases : used.uses, run.clock);
    } else if (!found) {
      found = {static_cast<std::size_t>(subscriber - misuse_tests.begin()),
               use,
               used.from,
               each.object,
               pointer.born,
               {}};
    }
  }
  if (!are_all_wrong || !found) return;
  found->chain = {{&top.function, top.where}};
  found->kernel = top.is_on_device() ? top.kernel : nullptr;
  found->via = via;
  found->reaches_pageable = run.heap.now.reaches_pageable;
  top.misuses[top.block].push_back(std::move(*found));
}

std::vector<misuse> unavoidable_misuses(context& run, frame_state& ended) {
  struct group {
    std::vector<misuse*> members;
    std::vector<std::size_t> blocks;
  };
  std::vector<misuse> kept;
  std::map<std::tuple<object_id, std::size_t, bool>, group> groups;
  for (const std::size_t block : ended.body.flow.order) {
    const auto found = ended.misuses.find(block);
    if (found == ended.misuses.end()) continue;
    for (misuse& each : found->second) {
      if (each.is_settled) {
        kept.push_back(std::move(each));
      } else {
        group& same = groups[{each.object, each.subscriber, each.reaches_pageable}];
        same.members.push_back(&each);
        same.blocks.push_back(block);
      }
    }
  }
  if (groups.empty() || run.is_cut_off) return kept;

  misuse_filter filter(run, ended);
  for (auto& [key, same] : groups) {
    const bool is_owner = owns(ended, *same.members.front());
    if (!filter.is_sure(*same.members.front(), same.blocks, is_owner)) continue;
    // The function that has taken the address reports each wrong line, and a callee only its first.
    if (!is_owner) same.members.resize(1);
    const bool is_behind_a_flag = same.members.front()->is_behind_a_flag ||
                                  (is_owner && filter.is_behind_a_flag(same.blocks));
    for (misuse* each : same.members) {
      each->is_settled = is_owner;
      each->is_behind_a_flag = is_behind_a_flag;
      kept.push_back(std::move(*each));
    }
  }
  return kept;
}

}  // namespace hstdev::audit
