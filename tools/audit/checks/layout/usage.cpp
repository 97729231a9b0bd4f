#include "checks/layout/usage.hpp"

#include <algorithm>

#include "model/references.hpp"

namespace hstdev::audit {

usage::usage(const std::vector<const symbol*>& kernels) {
  for (const symbol* function : reachable_symbols(kernels)) {
    for (const instruction& step : function->body.instructions()) {
      if (step.does == operation::member) members.emplace(step.of, step.member_name);
      if (step.does == operation::load || step.does == operation::store) accessed.insert(step.of);
      if (step.does == operation::element && step.operands.back() != operand::number(0)) {
        indexed.insert(step.of);
      }
    }
  }
}

bool uses_parameter(const symbol& kernel, std::size_t index) {
  const auto is_it = [&](operand given) {
    return (given.is == operand::kind::variable || given.is == operand::kind::variable_address) &&
           given.index() == index;
  };
  return std::ranges::any_of(kernel.body.blocks, [&](const block& each) {
    return is_it(each.selector) ||
           std::ranges::any_of(each.instructions, [&](const instruction& step) {
             return std::ranges::any_of(step.operands, is_it);
           });
  });
}

}  // namespace hstdev::audit
