#include "model/constants.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace hstdev::audit {
namespace {

// These bound the work that one call can cause.
constexpr std::size_t most_instructions_with_arguments = 100;
constexpr int deepest_call = 50;

// The readers do not agree on a negative number's sign, and only these mean the same in every type.
constexpr std::int64_t largest_in_any_type = 127;

bool is_number(operand value) { return value.is == operand::kind::number && value.value >= 0; }

std::size_t size_of(const function_body& body) {
  return std::accumulate(
      body.blocks.begin(), body.blocks.end(), std::size_t{0},
      [](std::size_t sum, const block& each) { return sum + each.instructions.size(); });
}

operand compared(operation how, operand a, operand b) {
  if (!is_number(a) || !is_number(b)) return {};
  const bool holds =
      a.value < b.value
          ? how == operation::less || how == operation::less_or_equal || how == operation::unequal
      : a.value > b.value ? how == operation::greater || how == operation::greater_or_equal ||
                                how == operation::unequal
                          : how == operation::equal || how == operation::less_or_equal ||
                                how == operation::greater_or_equal;
  return operand::number(holds ? 1 : 0);
}

// Starts from the first block and no values, and gives up one certainty after another.
class propagation {
 public:
  propagation(const function_body& body, constant_finder& calls) : body_(body), calls_(calls) {
    known_.variables.resize(body.variables.size());
    known_.can_run.resize(body.blocks.size());
  }

  known_values run(const std::vector<operand>& arguments) && {
    if (body_.blocks.empty()) return std::move(known_);
    for (std::size_t i = 0; i < body_.parameter_count; ++i) {
      known_.variables[i] = i < arguments.size() ? arguments[i] : operand{};
    }
    forget_variables_in_memory();
    enter(0);
    do {
      has_changed_ = false;
      // NOLINTNEXTLINE(modernize-loop-convert): it grows
      for (std::size_t i = 0; i < entered_.size(); ++i) visit(body_.blocks[entered_[i]]);
    } while (has_changed_);
    return std::move(known_);
  }

 private:
  void forget_variables_in_memory() {
    for (const block& each : body_.blocks) {
      for (const instruction& step : each.instructions) {
        for (const operand given : step.operands) {
          if (given.is == operand::kind::variable_address)
            known_.variables[given.index()].emplace();
        }
      }
    }
  }

  void enter(std::size_t index) {
    if (known_.can_run[index]) return;
    known_.can_run[index] = true;
    entered_.push_back(index);
  }

  void visit(const block& current) {
    for (const instruction& step : current.instructions) {
      if (step.does == operation::leave) {
        merge(known_.result, step.operands.empty() ? operand{} : read(step.operands.front()));
      } else if (step.result.is == operand::kind::variable) {
        std::optional<operand>& held = known_.variables[step.result.index()];
        if (held != operand{}) merge(held, evaluate(step));
      }
    }

    const operand selector = read(current.selector);
    const auto holds_selector = [&](const edge& next) {
      return next.taken == edge::kind::in_range && next.low <= selector.value &&
             selector.value <= next.high;
    };
    const bool has_case = std::ranges::any_of(current.edges, holds_selector);
    for (const edge& next : current.edges) {
      if (!is_number(selector) || next.taken == edge::kind::always ||
          (next.taken == edge::kind::otherwise ? !has_case : holds_selector(next))) {
        enter(next.to);
      }
    }
  }

  // What is read before anything has set it could be anything.
  operand read(operand given) {
    if (given.is == operand::kind::variable && !known_.variables[given.index()]) {
      known_.variables[given.index()].emplace();
    }
    return known_.of(given);
  }

  void merge(std::optional<operand>& held, operand value) {
    if (!held) {
      held = value;
    } else if (*held != value && *held != operand{}) {
      held.emplace();
      has_changed_ = true;
    }
  }

  operand evaluate(const instruction& step) {
    const auto at = [&](std::size_t i) {
      return i < step.operands.size() ? read(step.operands[i]) : operand{};
    };
    const operand first = at(0);
    const bool is_address = first.is == operand::kind::symbol_address;
    switch (step.does) {
      case operation::copy:
        return first;
      case operation::convert:
        return is_address || (is_number(first) && first.value <= largest_in_any_type) ? first
                                                                                      : operand{};
      case operation::member:
      case operation::offset:
        return is_address ? first : operand{};
      case operation::call:
        return is_address ? call(*first.target, step) : operand{};
      case operation::choose:
        return is_number(first) ? at(first.value != 0 ? 1 : 2) : operand{};
      case operation::negate:
        return first.value > 1 ? operand{} : compared(operation::equal, first, operand::number(0));
      case operation::load:
      case operation::compute:
        return {};
      default:
        return compared(step.does, first, at(1));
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
  std::vector<std::size_t> entered_;
  bool has_changed_ = false;
};

}  // namespace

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
