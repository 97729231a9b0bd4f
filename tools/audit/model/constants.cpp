#include "model/constants.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <numeric>

namespace hstdev::audit {
namespace {

// These bound the work that one call can cause.
constexpr std::size_t most_instructions_with_arguments = 100;
constexpr int deepest_call = 50;

constexpr std::int64_t largest_in_any_type = 127;

bool is_number(operand value) { return value.is == operand::kind::number && value.value >= 0; }

std::size_t size_of(const function_body& body) {
  return std::accumulate(
      body.blocks.begin(), body.blocks.end(), std::size_t{0},
      [](std::size_t sum, const block& each) { return sum + each.instructions.size(); });
}

// Conditional constant propagation: it starts with only the first block reachable, and widens.
class propagation {
 public:
  propagation(const function_body& body, constant_finder& calls) : body_(body), calls_(calls) {
    known_.variables.resize(body.variables.size());
    known_.can_run.resize(body.blocks.size());
    is_pending_.resize(body.blocks.size());
    relied_on_by_.resize(body.variables.size());
  }

  known_values run(const std::vector<operand>& arguments) && {
    if (body_.blocks.empty()) return std::move(known_);
    for (std::size_t i = 0; i < body_.parameter_count; ++i) {
      known_.variables[i] = i < arguments.size() ? arguments[i] : operand{};
    }
    forget_variables_in_memory();
    enter(0);
    while (!pending_.empty()) {
      current_ = pending_.front();
      pending_.pop_front();
      is_pending_[current_] = false;
      visit(body_.blocks[current_]);
    }
    return std::move(known_);
  }

 private:
  void forget_variables_in_memory() {
    const std::vector<bool> is_taken = body_.addresses_taken();
    for (std::size_t i = 0; i < is_taken.size(); ++i) {
      if (is_taken[i]) known_.variables[i].emplace();
    }
  }

  void enter(std::size_t index) {
    if (known_.can_run[index]) return;
    known_.can_run[index] = true;
    schedule(index);
  }

  void schedule(std::size_t index) {
    if (is_pending_[index]) return;
    is_pending_[index] = true;
    pending_.push_back(index);
  }

  void visit(const block& current) {
    for (const instruction& step : current.instructions) {
      if (step.does == operation::leave) {
        const operand value = step.operands.empty() ? operand{} : read(step.operands.front());
        known_.result = known_.result.value_or(value) == value ? value : operand{};
      } else if (step.result.is == operand::kind::variable &&
                 known_.variables[step.result.index()] != operand{}) {
        assign(step.result.index(), evaluate(step));
      }
    }

    const operand selector = read(current.selector);
    for (const edge& next : current.edges) {
      if (!is_number(selector) || is_taken(next, current.edges, selector.value)) enter(next.to);
    }
  }

  operand read(operand given) {
    if (given.is != operand::kind::variable) return known_.of(given);
    // What is read before anything has set it could be anything.
    std::optional<operand>& held = known_.variables[given.index()];
    if (!held) return held.emplace();
    if (*held != operand{}) relied_on_by_[given.index()].push_back(current_);
    return *held;
  }

  void assign(std::size_t index, operand value) {
    std::optional<operand>& held = known_.variables[index];
    if (held.value_or(value) == value) {
      held = value;
      return;
    }
    held.emplace();
    for (const std::size_t reader : std::exchange(relied_on_by_[index], {})) schedule(reader);
  }

  operand evaluate(const instruction& step) {
    const auto at = [&](std::size_t i) {
      return i < step.operands.size() ? read(step.operands[i]) : operand{};
    };
    const operand first = at(0);
    const bool is_address = first.is == operand::kind::symbol_address;
    const auto fold = [&](operand second) {
      const auto result = is_number(first) && is_number(second)
                              ? folded(step.does, first.value, second.value)
                              : std::nullopt;
      return result ? operand::number(*result) : operand{};
    };
    switch (step.does) {
      case operation::copy:
        return first;
      case operation::convert:
        return is_address ? first : fold(operand::number(0));
      case operation::member:
      case operation::element:
      case operation::offset:
        return is_address ? first : operand{};
      case operation::call:
        return is_address ? call(*first.target, step) : operand{};
      case operation::choose:
        return is_number(first) ? at(first.value != 0 ? 1 : 2) : operand{};
      case operation::negate:
        return fold(operand::number(0));
      case operation::load:
      case operation::mask:
      case operation::compute:
        return {};
      default:
        return fold(at(1));
    }
  }

  operand call(const symbol& callee, const instruction& step) {
    std::vector<operand> arguments;
    std::transform(step.operands.begin() + 1, step.operands.end(), std::back_inserter(arguments),
                   [&](operand given) { return read(given); });
    return calls_.result_of(callee, std::move(arguments));
  }

  const function_body& body_;
  constant_finder& calls_;
  known_values known_;
  std::deque<std::size_t> pending_;  // blocks
  std::vector<bool> is_pending_;
  std::size_t current_ = 0;
  std::vector<std::vector<std::size_t>> relied_on_by_;  // for each variable, blocks
};

}  // namespace

bool holds(operation comparison, std::int64_t a, std::int64_t b) {
  switch (comparison) {
    case operation::equal:
      return a == b;
    case operation::unequal:
      return a != b;
    case operation::less:
      return a < b;
    case operation::less_or_equal:
      return a <= b;
    case operation::greater:
      return a > b;
    default:
      return a >= b;
  }
}

std::optional<std::int64_t> folded(operation does, std::int64_t a, std::int64_t b) {
  if (does == operation::convert)
    return a >= 0 && a <= largest_in_any_type ? std::optional(a) : std::nullopt;
  // GCC writes `~` and `!` alike.
  if (does == operation::negate) return a == 0 || a == 1 ? std::optional(1 - a) : std::nullopt;
  // The readers do not agree on the sign of a negative number.
  const bool is_equality = does == operation::equal || does == operation::unequal;
  const bool are_small = std::max(std::abs(a), std::abs(b)) <= largest_in_any_type;
  if ((a < 0 || b < 0) && !(is_equality && are_small)) return std::nullopt;
  return holds(does, a, b) ? 1 : 0;
}

known_values constant_finder::in(const symbol& function, const std::vector<operand>& arguments) {
  return propagation(function.body, *this).run(arguments);
}

operand constant_finder::result_of(const symbol& function, std::vector<operand> arguments) {
  if (function.is != role::function || depth_ == deepest_call) return {};
  if (function.body.blocks.size() > most_instructions_with_arguments ||
      size_of(function.body) > most_instructions_with_arguments) {
    arguments.clear();
  }
  numbers key;
  for (operand& given : arguments) {
    if (!is_number(given)) given = {};
    key.push_back(is_number(given) ? std::optional(given.value) : std::nullopt);
  }

  // A recursive call finds the result unknown.
  const auto [known, is_new] = results_.try_emplace({&function, std::move(key)});
  if (is_new) {
    ++depth_;
    const operand result = in(function, arguments).result.value_or(operand{});
    --depth_;
    if (is_number(result)) known->second = result;
  }
  return known->second;
}

}  // namespace hstdev::audit
