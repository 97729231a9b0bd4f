#include "model/references.hpp"

#include "model/constants.hpp"
#include "util/graph.hpp"

namespace hstdev::audit {
namespace {

use use_of(const instruction& step, std::size_t position, const known_values& known) {
  switch (step.does) {
    case operation::call:
      return position == 0 ? use::call : use::pass_on;
    case operation::load:
    case operation::store:
      return position == 0 ? use::access : use::pass_on;
    case operation::copy:
    case operation::convert:
    case operation::member:
    case operation::element:
    case operation::offset:
    case operation::choose:
      // The address goes into a variable that also holds other values, and so escapes.
      return known.of(step.result).target == nullptr ? use::pass_on : use::address;
    default:
      return use::address;
  }
}

void add_references(symbol& from, const instruction& step, const known_values& known) {
  for (std::size_t i = 0; i < step.operands.size(); ++i) {
    symbol* target = known.of(step.operands[i]).target;
    if (target == nullptr) continue;
    const use how = use_of(step, i, known);
    // A function's address counts where it is taken, and a variable's wherever it is used.
    const bool is_variable =
        target->is != role::function && how != use::call && how != use::address;
    if (step.operands[i].target == nullptr && !is_variable) continue;
    reference& added = from.references.emplace_back(reference{target, how, step.where});
    added.is_store = how == use::access && step.does == operation::store;
    if (step.does != operation::call || step.operands.size() == 1) continue;
    if (how == use::call) {
      added.object = known.of(step.operands[1]).target;
    } else {
      added.callee = known.of(step.operands[0]).target;
    }
  }
}

}  // namespace

void find_references(side_code& code) {
  constant_finder constants;
  for (symbol& each : code) {
    const known_values known = constants.in(each);
    for (std::size_t i = 0; i < each.body.blocks.size(); ++i) {
      if (!known.can_run[i]) continue;
      for (const instruction& step : each.body.blocks[i].instructions) {
        add_references(each, step, known);
      }
    }
  }
}

std::vector<const symbol*> reachable_symbols(const std::vector<const symbol*>& roots) {
  return reachable_nodes(roots, [](const symbol* from, auto add) {
    for (const reference& to : from->references) add(to.target);
  });
}

}  // namespace hstdev::audit
