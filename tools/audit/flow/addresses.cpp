#include "flow/addresses.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include "flow/tracer.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A kernel that only other files launch can still be judged by the types of its parameters.
bool starts_trace(const symbol& function, survey& file) {
  if (function.runs_on != side::host || !file.matters(function)) return false;
  if (function.is == role::kernel_stub) return !file.has_callers(function);
  return function.is == role::function && !function.body.blocks.empty() &&
         !file.facts(function).is_standard && !outermost_name(function.name).starts_with("__nv_");
}

std::size_t budget_for(const std::vector<const symbol*>& reached) {
  std::size_t instructions = 0;
  for (const symbol* function : reached) {
    for (const block& each : function->body.blocks) instructions += each.instructions.size();
  }
  return budget::of_any_file + budget::for_each_instruction * instructions;
}

// What outlives a trace may have been pinned in another.
bool is_excused(const misuse& found, const lessons& learnt) {
  const source& from = found.from;
  if (from.is == source::kind::self) {
    return learnt.pins_unknown_memory ||
           learnt.reachable_classes.contains(owner_name(found.chain.back().function->name));
  }
  if (from.in == space::shadow) {
    // A shadow is constructed like any global object.
    return found.kernel == nullptr && is_static_initialiser(found.chain.back().function->name);
  }
  if (from.in != space::host || found.is == misuse::kind::not_a_symbol) return false;
  if (from.is_told_by_type) return learnt.pins_unknown_memory || learnt.pins_elements;
  return from.is == source::kind::symbol &&
         (learnt.pins_unknown_memory || learnt.pinned_variables.contains(from.named));
}

// A function's mistake shows again in each trace that comes to it. The shortest chain stays.
void drop_repetitions(std::vector<misuse>& misuses) {
  std::ranges::sort(misuses, {}, [](const misuse& each) {
    return std::tuple(each.chain.size(), each.chain.back().where.line, each.object);
  });
  std::set<std::tuple<misuse::step, space, place>> seen;
  std::erase_if(misuses, [&](const misuse& each) {
    const auto key = [&](misuse::step at) {
      // Where these are first met depends on where the trace starts.
      const bool has_own_place =
          each.from.is == source::kind::variable || each.from.is == source::kind::allocation;
      return std::tuple(at, each.from.in, has_own_place ? each.from.where : place{});
    };
    return std::ranges::any_of(each.chain,
                               [&](misuse::step at) { return seen.contains(key(at)); }) ||
           !seen.insert(key(each.chain.back())).second;
  });
}

}  // namespace

address_report trace_addresses(const program& whole, const std::vector<const symbol*>& reached) {
  survey file(whole, reached);
  address_report report;
  std::size_t left = budget_for(reached);
  // Callees come first, and take less.
  for (const symbol* function : std::vector(reached.rbegin(), reached.rend())) {
    if (!starts_trace(*function, file)) continue;
    tracer one(file, std::clamp(left / 2, budget::of_a_side_call, budget::of_a_trace));
    std::ranges::move(one.trace(*function), std::back_inserter(report.misuses));
    if (one.has_given_up()) report.given_up.push_back(function);
    left -= std::min(left, one.steps());
  }
  std::erase_if(report.misuses, [&](const misuse& each) { return is_excused(each, file.learnt); });
  drop_repetitions(report.misuses);
  report.learnt = std::move(file.learnt);
  return report;
}

}  // namespace hstdev::audit
