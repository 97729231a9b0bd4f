#include "flow/engine/interpreter.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "flow/engine/instructions.hpp"
#include "flow/engine/operations.hpp"
#include "flow/engine/origins.hpp"
#include "flow/engine/uses.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Iterates over the blocks of the function on top of the stack, until the state at each loop header
// is a fixed point.
class block_walk {
 public:
  explicit block_walk(context& run)
      : run_(run), top_(*run.top), flow_(top_.body.flow), arrivals_(flow_.blocks.size()) {}

  std::optional<value> run() && {
    arrivals_.front().state = std::move(run_.heap.now);
    for (std::size_t position = 0; position < flow_.order.size() && !run_.is_cut_off;) {
      const std::size_t index = top_.block = flow_.order[position++];
      visit(arrivals_[index], flow_.blocks[index]);
      const std::vector<std::size_t>& starts = flow_.blocks[index].ends_loops;
      const auto again =
          std::ranges::find_if(starts, [&](auto each) { return arrivals_[each].has_changed; });
      if (again == starts.end()) continue;
      position = flow_.blocks[*again].position;
      run_.is_cut_off |= run_.heap.work > run_.budget * budget::overdraft;
    }
    run_.heap.now = std::move(at_return_.state).value_or(memory_state{});
    return run_.is_cut_off ? std::nullopt : result_;
  }

 private:
  struct arrival {
    std::optional<memory_state> state;
    bool has_changed = false;
    bool is_visited = false;
    std::optional<memory_state> first_round{};  // at the body of a loop that is sure to run
  };

  void visit(arrival& here, const control_flow::block_facts& facts) {
    if (!here.state) return;
    run_.heap.now = std::move(*here.state);
    here.state.reset();
    here.has_changed = false;
    if (here.first_round) run_.heap.join(run_.heap.now, *here.first_round);
    if (facts.starts_loop) {
      if (!std::exchange(here.is_visited, true) && enters_for_sure(facts)) return;
      forget_counters(facts);
      here.state = run_.heap.now;
    }
    pass_through();
  }

  // If a loop runs at least once, the state before it flows into its body and not to its exit.
  bool enters_for_sure(const control_flow::block_facts& start) {
    const ir::block& test = top_.body.code.blocks[top_.block];
    const auto only_compares = [](const ir::instruction& step) {
      return is_comparison(step.does) ||
             is_one_of(step.does, {operation::copy, operation::convert});
    };
    if (!start.body || !std::ranges::all_of(test.instructions, only_compares)) return false;
    run_instructions(test);
    const std::optional<std::int64_t> answer = read_operand(run_, test.selector).constant();
    const auto leaves = [&](const edge& next) {
      return next.to != *start.body && is_taken(next, test.edges, *answer);
    };
    if (!answer || std::ranges::any_of(test.edges, leaves)) return false;

    forget_counters(start);
    top_.decisions[top_.block] = {scalar::constant, *answer, 0, ++run_.clock, run_.clock};
    arrivals_[*start.body].first_round = run_.heap.now;
    arrive(arrivals_[*start.body], std::move(run_.heap.now));
    return true;
  }

  // Widens the loop's counters at once, which saves a round.
  void forget_counters(const control_flow::block_facts& start) {
    for (const std::size_t each : start.counters) {
      if (flow_.is_in_memory[each] && top_.variables[each].has_targets() &&
          run_.heap.load(top_.variables[each], ir::whole).is_constant()) {
        assign_variable(run_, each, {scalar::computed});
      }
    }
  }

  void arrive(arrival& at, memory_state state) {
    if (at.state) {
      at.has_changed |= run_.heap.join(*at.state, state);
    } else {
      at.state = std::move(state);
      at.has_changed = true;
    }
  }

  void pass_through() {
    const std::optional<std::size_t> handler = flow_.blocks[top_.block].handler;
    const ir::block& current = top_.body.code.blocks[top_.block];
    decision& decided = top_.decisions[top_.block] = {};
    decided.started = ++run_.clock;
    top_.misuses.erase(top_.block);

    if (handler) arrive(arrivals_[*handler], run_.heap.now);
    const bool goes_on = run_instructions(current);
    decided.ended = run_.clock;
    if (!goes_on) return;
    if (handler) arrive(arrivals_[*handler], run_.heap.now);

    value selector = read_operand(run_, current.selector);
    if (selector.has_targets())
      selector = compared(run_.heap, operation::unequal, selector, value::of(0));
    // A block without a selector has one edge, or one for each kind of exception.
    decided.is = current.selector.is == operand::kind::unknown && !run_.top->is_on_device()
                     ? scalar::status
                     : selector.is;
    decided.number = selector.number;
    decided.read_from = selector.read_from;
    branch(current, decided);
  }

  bool run_instructions(const ir::block& current) {
    run_.heap.work += current.instructions.size() + 1;
    return std::ranges::all_of(current.instructions, [&](const ir::instruction& step) {
      top_.step = &step;
      if (step.where.file != ir::none) top_.where = top_.function.unit.place_of(step.where);
      if (step.does != operation::leave) return execute(run_, step);

      value returned =
          step.operands.empty() ? value::unknown() : read_operand(run_, step.operands[0]);
      if (flow_.result_slot) returned = run_.heap.load(returned, ir::whole);
      if (top_.has_flags()) returned = passed_on(returned);
      const bool by_a_flag =
          at_return_.state && at_return_.state->last_flag != run_.heap.now.last_flag;
      result_ = run_.heap.joined(result_.value_or(value{}), returned, by_a_flag);
      arrive(at_return_, std::move(run_.heap.now));
      return false;
    });
  }

  void branch(const ir::block& current, const decision& decided) {
    const auto is_open = [&](const edge& next) { return decided.allows(current, next); };
    auto left = std::ranges::count_if(current.edges, is_open);
    const bool is_flag =
        left > 1 && decided.is == scalar::unknown && !flow_.blocks[top_.block].tests_loop;
    for (const edge& next : current.edges) {
      if (!is_open(next)) continue;
      memory_state state = --left == 0 ? std::move(run_.heap.now) : run_.heap.now;
      if (is_flag) state.last_flag = ++run_.clock;
      if (is_one_of(decided.is, {scalar::has_pageable, scalar::lacks_pageable})) {
        state.reaches_pageable |=
            is_taken(next, current.edges, 0) == (decided.is == scalar::lacks_pageable);
      }
      if (decided.is == scalar::status && is_taken(next, current.edges, 0) == (decided.number > 0))
        assume_success(state, static_cast<object_id>(std::abs(decided.number)));
      arrive(arrivals_[next.to], std::move(state));
    }
  }

  void assume_success(memory_state& state, object_id allocation) {
    const auto open = run_.open_allocations.find(allocation);
    if (open == run_.open_allocations.end()) return;
    const auto& [place, either, on_success] = open->second;
    const std::int64_t size = run_.heap.paths.size_of_pointer();
    std::swap(run_.heap.now, state);
    if (run_.heap.load(place, size) == either) run_.heap.store(place, size, on_success);
    std::swap(run_.heap.now, state);
  }

  context& run_;
  frame_state& top_;
  const control_flow& flow_;
  std::vector<arrival> arrivals_;
  arrival at_return_;
  std::optional<value> result_;
};

}  // namespace

std::optional<value> run_call(context& run, const definition& function, argument_list given,
                              std::vector<misuse>& misuses) {
  frame_state* const caller = run.top;
  const function_code& body = function.code();
  constexpr std::uint64_t hash_factor = 0x9E37'79B9'7F4A'7C15;
  const std::uint64_t calls =
      caller == nullptr ? reinterpret_cast<std::uintptr_t>(&function)
                        : caller->call_string ^ reinterpret_cast<std::uintptr_t>(caller->step);
  const bool starts_kernel =
      is_one_of(function.entity.is, {ir::entity::kind::kernel, ir::entity::kind::kernel_stub});
  frame_state called{function,
                     body,
                     caller,
                     ++run.clock,
                     std::rotl(calls * hash_factor, 31),
                     caller == nullptr ? 1 : caller->depth + 1,
                     starts_kernel       ? &function
                     : caller == nullptr ? nullptr
                                         : caller->kernel};
  called.variables.resize(body.code.variables.size());
  called.decisions.resize(body.code.blocks.size());
  run.heap.work += (called.variables.size() + called.decisions.size()) / 8;
  run.shared.entered.insert(&function);

  run.top = &called;
  const tick last_flag = run.heap.now.last_flag;
  for (std::size_t i = 0; i < body.code.parameter_count; ++i) {
    const value passed = argument_at(given, i);
    assign_variable(run, i, called.has_flags() ? passed_on(passed) : passed);
  }
  if (body.flow.result_slot) address_of_variable(run, *body.flow.result_slot);
  const std::optional<value> result = block_walk(run).run();
  run.heap.now.last_flag = last_flag;
  if (!called.misuses.empty()) misuses = unavoidable_misuses(run, called);
  run.top = caller;

  for (std::size_t i = 0; i < called.variables.size(); ++i) {
    if ((body.flow.is_in_memory[i] || i == body.flow.result_slot) &&
        called.variables[i].has_targets())
      run.heap.end_life(called.variables[i].first.object);
  }
  return result;
}

std::optional<value> enter(context& run, const definition& function, argument_list given) {
  std::vector<misuse> misuses;
  const std::optional<value> result = run_call(run, function, given, misuses);
  frame_state& top = *run.top;
  for (misuse& each : misuses) {
    if (!each.is_settled) each.chain.push_back({&top.function, top.where});
    top.misuses[top.block].push_back(std::move(each));
  }
  return result;
}

}  // namespace hstdev::audit
