#include "flow/certainty.hpp"

#include <algorithm>
#include <iterator>

#include "model/names.hpp"

namespace hstdev::audit {
namespace {

// Tells the variables that a function counts with from those that it only tests.
class size_finder {
 public:
  size_finder(const function_body& body, const schedule& plan)
      : body_(body),
        plan_(plan),
        definitions_(body.variables.size()),
        is_size_(body.variables.size()) {
    for (const std::size_t index : plan.order) {
      for (const instruction& step : body.blocks[index].instructions) {
        if (step.result.is == operand::kind::variable) definitions_[step.result.index()] = &step;
      }
    }
    for (const std::size_t index : plan.order) {
      for (const instruction& step : body.blocks[index].instructions) {
        if (counts(step)) mark(step.operands);
      }
      const instruction* test = comparison_of(index);
      if (test != nullptr && plan.blocks[index].tests_loop) mark(test->operands);
    }
  }

  bool is_tested_by(std::size_t index) const {
    const instruction* test = comparison_of(index);
    return test != nullptr && std::ranges::any_of(test->operands, [&](operand given) {
             return is_size(original(given));
           });
  }

 private:
  static bool counts(const instruction& step) {
    const symbol* callee = step.does == operation::call ? step.operands.front().target : nullptr;
    return (step.does == operation::compute && step.operands.size() == 2) ||
           (callee != nullptr && outermost_name(callee->name) == "dim3");
  }

  bool is_size(operand given) const {
    return given.is == operand::kind::variable && is_size_[given.index()];
  }

  void mark(const std::vector<operand>& operands) {
    for (const operand given : operands) {
      const operand counted = original(given);
      // `a | b` may be of two conditions.
      if (counted.is == operand::kind::variable && !is_condition(counted))
        is_size_[counted.index()] = true;
    }
  }

  bool is_condition(operand given) const {
    const instruction* step = definition_of(given);
    return step != nullptr && is_comparison(step->does);
  }

  const instruction* definition_of(operand given) const {
    const bool is_set_once =
        given.is == operand::kind::variable && !plan_.is_in_memory[given.index()];
    return is_set_once ? definitions_[given.index()] : nullptr;
  }

  operand original(operand given) const {
    while (const instruction* step = definition_of(given)) {
      if (step->does != operation::copy && step->does != operation::convert) break;
      given = step->operands.front();
    }
    return given;
  }

  const instruction* comparison_of(std::size_t index) const {
    const operand selector = original(body_.blocks[index].selector);
    return is_condition(selector) ? definition_of(selector) : nullptr;
  }

  const function_body& body_;
  const schedule& plan_;
  std::vector<const instruction*> definitions_;
  std::vector<bool> is_size_;
};

class paths {
 public:
  paths(const function_body& body, const schedule& plan, std::span<const decision> decisions)
      : body_(body), plan_(plan), decisions_(decisions), sizes_(body, plan) {}

  bool all_lead_to(std::vector<bool> sure) const {
    // A way that ends the program is no way round.
    std::vector<bool> goes_on = sure;
    spread(goes_on, [&](std::size_t index) {
      return body_.blocks[index].returns() ||
             std::ranges::any_of(successors(index), [&](auto to) { return goes_on[to]; });
    });
    spread(sure, [&](std::size_t index) {
      std::vector<std::size_t> open = successors(index);
      std::erase_if(open, [&](std::size_t to) { return !goes_on[to]; });
      const auto way = std::ranges::find_if(open, [&](std::size_t to) { return sure[to]; });
      return way != open.end() && std::ranges::all_of(open, [&](std::size_t other) {
               return sure[other] || only_skips_work(index, other, *way);
             });
    });
    return sure.front();
  }

 private:
  void spread(std::vector<bool>& marks, auto follows) const {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      std::for_each(plan_.order.rbegin(), plan_.order.rend(), [&](std::size_t each) {
        if (!marks[each] && follows(each)) marks[each] = has_changed = true;
      });
    }
  }

  std::vector<std::size_t> successors(std::size_t index) const {
    std::vector<std::size_t> found;
    for (const edge& next : body_.blocks[index].edges) {
      if (decisions_[index].allows(body_.blocks[index], next)) found.push_back(next.to);
    }
    return found;
  }

  std::vector<bool> blocks_from(std::size_t start, std::size_t stop) const {
    std::vector<bool> is_seen(body_.blocks.size());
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

  // A test of a size may also choose the CPU for little work. Then its other way does something.
  bool only_skips_work(std::size_t branch, std::size_t other, std::size_t way) const {
    if (plan_.blocks[branch].tests_loop || decisions_[branch].is == value::kind::varying)
      return true;
    if (!sizes_.is_tested_by(branch)) return false;
    const std::vector<bool> aside = blocks_from(other, branch);
    const std::vector<bool> ahead = blocks_from(way, branch);
    const auto works = [](const instruction& step) {
      return step.does == operation::call || step.does == operation::load ||
             step.does == operation::store;
    };
    return std::ranges::none_of(plan_.order, [&](std::size_t each) {
      return aside[each] && !ahead[each] &&
             std::ranges::any_of(body_.blocks[each].instructions, works);
    });
  }

  const function_body& body_;
  const schedule& plan_;
  std::span<const decision> decisions_;
  size_finder sizes_;
};

}  // namespace

bool is_unavoidable(std::vector<bool> faulty, const function_body& body, const schedule& plan,
                    std::span<const decision> decisions) {
  return faulty.front() || paths(body, plan, decisions).all_lead_to(std::move(faulty));
}

}  // namespace hstdev::audit
