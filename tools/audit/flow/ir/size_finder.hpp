// Tells sizes and counts, which a function computes with, from flags, which it only tests.

#pragma once

#include <algorithm>
#include <vector>

#include "model/names.hpp"
#include "model/symbol.hpp"

namespace hstdev::audit {

class size_finder {
 public:
  explicit size_finder(const function_body& body)
      : definitions_(body.variables.size()),
        is_set_again_(body.variables.size()),
        is_size_(body.variables.size()) {
    std::fill_n(is_set_again_.begin(), body.parameter_count, true);
    for (const instruction& step : body.instructions()) {
      if (step.result.is != operand::kind::variable) continue;
      if (definitions_[step.result.index()] != nullptr) is_set_again_[step.result.index()] = true;
      definitions_[step.result.index()] = &step;
    }
    for (const instruction& step : body.instructions()) {
      if (counts(step)) std::ranges::for_each(step.operands, [&](operand each) { mark(each); });
    }
  }

  bool is_tested_by(const instruction& comparison) const {
    return std::ranges::any_of(comparison.operands, [&](operand given) {
      given = original(given);
      return given.is == operand::kind::variable && is_size_[given.index()];
    });
  }

 private:
  static bool counts(const instruction& step) {
    if (step.callee() != nullptr) return outermost_name(step.callee()->name) == "dim3";
    const bool is_ordering = is_comparison(step.does) && step.does >= operation::less;
    return step.operands.size() == 2 &&
           (step.does == operation::compute ||
            (is_ordering &&
             std::ranges::count(step.operands, operand::kind::variable, &operand::is) == 2));
  }

  void mark(operand given) {
    given = original(given);
    // `a | b` may be of two conditions.
    const instruction* step = definition_of(given);
    if (given.is == operand::kind::variable && (step == nullptr || !is_comparison(step->does))) {
      is_size_[given.index()] = true;
    }
  }

  const instruction* definition_of(operand given) const {
    const bool is_set_once = given.is == operand::kind::variable && !is_set_again_[given.index()];
    return is_set_once ? definitions_[given.index()] : nullptr;
  }

  operand original(operand given) const {
    constexpr int longest_chain = 16;  // a variable may be set from itself
    for (int i = 0; i < longest_chain; ++i) {
      const instruction* step = definition_of(given);
      if (step == nullptr || (step->does != operation::copy && step->does != operation::convert))
        break;
      given = step->operands.front();
    }
    return given;
  }

  std::vector<const instruction*> definitions_;
  std::vector<bool> is_set_again_;
  std::vector<bool> is_size_;
};

}  // namespace hstdev::audit
