#include "flow/tracer.hpp"

#include <algorithm>
#include <utility>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A function may repeat one mistake on thousands of lines.
constexpr std::size_t most_objects_judged = 50;

// To copy or join so many takes about as long as an instruction.
constexpr std::size_t cells_for_a_step = 16;

bool passes_through_own_host_code(const misuse& found, survey& file) {
  return std::ranges::any_of(found.chain, [&](const misuse::step& each) {
    return each.function->runs_on == side::host && each.function->is == role::function &&
           each.where.is_own() && !contains(each.function->name, "__device_stub_") &&
           !file.facts(*each.function).is_standard;
  });
}

}  // namespace

std::vector<misuse> tracer::trace(const symbol& function) {
  std::vector<value> given;
  for (std::size_t i = 0; i < function.body.parameter_count; ++i) {
    const variable& parameter = function.body.variables[i];
    value& added = given.emplace_back();
    if (!is_a(type::kind::pointer, parameter.of)) continue;
    const bool is_self = parameter.name == "this";
    added = add_object({space::unknown, is_self ? source::kind::self : source::kind::other}, false);
    added.may_be_null = !is_self;
    object_at(added).is_exposed = true;
  }
  try {
    enter(function, given);
  } catch (const out_of_budget&) {
    has_given_up_ = true;
    return {};
  }
  if (!file_.has_callers(function)) note_private_memory();
  return std::move(found_);
}

void tracer::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ > 2 * budget_) throw out_of_budget{};
}

std::optional<value> tracer::enter(const symbol& function, arguments given) {
  const callee_facts& facts = file_.facts(function);
  activation called{function, file_.schedule_of(function), top_, facts.is_standard};
  const bool starts_kernel = function.is == role::kernel || function.is == role::kernel_stub;
  called.kernel = starts_kernel ? &function : top_ == nullptr ? nullptr : top_->kernel;
  called.gives_elements =
      facts.means == meaning::gives_elements || (top_ != nullptr && top_->gives_elements);
  called.variables.resize(function.body.variables.size());
  called.decisions.resize(function.body.blocks.size());

  top_ = &called;
  ++depth_;
  const bool had_met_flag = std::exchange(memory_.has_met_flag, false);
  for (std::size_t i = 0; i < function.body.parameter_count; ++i) assign(i, argument_at(given, i));
  if (called.plan.result_slot) called.variables[*called.plan.result_slot] = add_object({}, true);
  const std::optional<value> result = run_blocks();
  memory_.has_met_flag = had_met_flag;
  --depth_;
  top_ = called.caller;

  for (std::size_t i = 0; i < called.variables.size(); ++i) {
    if (called.plan.is_in_memory[i] && called.variables[i].is_address()) {
      memory_.discard(called.variables[i].object);
    }
  }
  pass_on_misuses(called);
  return result;
}

// Goes round each loop until its start has seen all that it can.
std::optional<value> tracer::run_blocks() {
  const schedule& plan = top_->plan;
  std::vector<arrival> arrivals(plan.blocks.size());
  arrivals.front() = {std::move(memory_.now), memory_.objects.size()};
  arrival at_return;
  std::optional<value> result;

  for (std::size_t position = 0; position < plan.order.size();) {
    const std::size_t index = top_->block = plan.order[position++];
    if (arrival& here = arrivals[index]; here.state) {
      memory_.now = std::move(*here.state);
      here.state = plan.blocks[index].starts_loop ? std::optional(memory_.now) : std::nullopt;
      here.has_changed = false;
      if (const std::optional<value> returned = pass_through(arrivals)) {
        result = result ? memory_.joined(*result, *returned) : returned;
        arrive(at_return, true);
      }
    }
    const std::vector<std::size_t>& starts = plan.blocks[index].ends_loops;
    const auto again =
        std::ranges::find_if(starts, [&](auto each) { return arrivals[each].has_changed; });
    if (again != starts.end()) position = plan.blocks[*again].position;
  }
  memory_.now = std::move(at_return.state).value_or(contents{});
  return result;
}

void tracer::arrive(arrival& at, bool is_last_use) {
  spend(memory_.now.size() / cells_for_a_step);
  if (at.state) {
    at.has_changed |= memory_.join(*at.state, memory_.now, at.older);
  } else {
    at.state = is_last_use ? std::move(memory_.now) : memory_.now;
    at.has_changed = true;
  }
}

// Runs the current block, and goes on to those after it. Gives the result if it returns.
std::optional<value> tracer::pass_through(std::vector<arrival>& arrivals) {
  const schedule::block_facts& facts = top_->plan.blocks[top_->block];
  const block& current = top_->function.body.blocks[top_->block];
  const auto go_to = [&](std::size_t next, bool is_last_use) {
    if (top_->plan.blocks[next].position > facts.position)
      arrivals[next].older = memory_.objects.size();
    arrive(arrivals[next], is_last_use);
  };

  if (facts.handler) go_to(*facts.handler, false);
  std::optional<value> returned;
  if (!run_block(current, returned) || returned) return returned;
  if (facts.handler) go_to(*facts.handler, false);
  for (const edge& next : current.edges) {
    if (top_->decisions[top_->block].allows(current, next))
      go_to(next.to, current.edges.size() == 1);
  }
  return std::nullopt;
}

bool tracer::run_block(const block& current, std::optional<value>& result) {
  spend(current.instructions.size() + 1);
  std::erase_if(top_->misuses, [&](const auto& each) { return each.first == top_->block; });
  decision& decided = top_->decisions[top_->block] = {};

  for (const instruction& step : current.instructions) {
    if (step.where.file != nullptr) top_->where = step.where;
    if (step.does == operation::leave) {
      result = step.operands.empty() ? value{} : read(step.operands.front());
      if (top_->plan.result_slot) result = memory_.load(*result, area::to_the_end);
      return true;
    }
    if (!execute(step)) return false;
  }
  value selector = read(current.selector);
  if (selector.is_address()) selector = compare(operation::unequal, selector, value::of_number(0));
  decided = {selector.is, selector.number};
  memory_.has_met_flag |= current.edges.size() > 1 && selector.is == value::kind::unknown &&
                          !top_->plan.blocks[top_->block].tests_loop;
  return true;
}

// In the function that the trace has started from, a line is wrong whenever it runs. In a callee it
// may be right for another caller.
void tracer::pass_on_misuses(activation& ended) {
  std::map<object_id, std::vector<bool>> faulty_blocks;
  for (auto& [index, found] : ended.misuses) {
    if (top_ == nullptr) {
      found_.push_back(std::move(found));
    } else if (faulty_blocks.contains(found.object) || faulty_blocks.size() < most_objects_judged) {
      faulty_blocks.try_emplace(found.object, ended.decisions.size()).first->second[index] = true;
    }
  }
  for (auto& [id, faulty] : faulty_blocks) {
    misuse& first = std::ranges::find(ended.misuses, id, [](const auto& each) {
                      return each.second.object;
                    })->second;
    // A lambda that is written for the GPU is wrong there, whatever sends it.
    const bool is_sure =
        first.is_of_captured_this() ||
        (ended.is_standard && !passes_through_own_host_code(first, file_)) ||
        is_unavoidable(std::move(faulty), ended.function.body, ended.plan, ended.decisions);
    if (!is_sure) continue;
    first.chain.push_back({&top_->function, top_->where});
    top_->misuses.emplace_back(top_->block, std::move(first));
  }
}

}  // namespace hstdev::audit
