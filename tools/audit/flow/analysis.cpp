#include "flow/analysis.hpp"

#include <algorithm>
#include <iterator>

#include "flow/engine/roots.hpp"
#include "model/names.hpp"
#include "util/process.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool is_root(const definition& function) {
  const ir::entity& entity = function.entity;
  if (!entity.is_root || !function.uses_cuda || !function.has_code()) return false;
  // A kernel that only other files launch can still be checked by the types of its parameters.
  return entity.is != ir::entity::kind::kernel_stub || !function.has_callers;
}

// In a unit callees come first, as they cost less of the budget. In a program callers do, as they
// cover more code.
std::vector<const definition*> roots_of(const linked_units& code, scope of) {
  std::multimap<int, const definition*> by_rank;
  for (const definition* each : code.definitions()) {
    const bool is_initialiser = each->entity.does == ir::entity::special::initialises_globals;
    const int rank = each->name() == "main" ? 0 : is_initialiser ? 1 : each->has_callers ? 3 : 2;
    if (is_root(*each)) by_rank.emplace(of == scope::program ? rank : -rank, each);
  }
  std::vector<const definition*> roots(by_rank.size());
  std::ranges::transform(by_rank, roots.begin(), [](const auto& each) { return each.second; });
  return roots;
}

std::size_t budget_for(const linked_units& code, scope of) {
  std::size_t bytes = 0;
  for (const definition* each : code.definitions()) bytes += each->entity.encoded_code.size();
  return of == scope::unit ? budget::of_a_unit(bytes) : budget::of_a_program(bytes);
}

// Memory that outlives the analysis of one root may have been registered in that of another.
bool is_excused(const misuse& found, const global_facts& facts) {
  const object_origin& from = found.from;
  const bool needs_gpu_to_reach_it =
      found.kernel != nullptr ||
      is_one_of(found.use.how, {access::device_view, access::gpu_library, access::copy_on_device});
  if (is_shadow(from.in)) {
    // A shadow is constructed like any global object.
    return found.kernel == nullptr && is_static_initialiser(found.chain.back().function->name());
  }
  if (!needs_gpu_to_reach_it || !is_one_of(from.in, {space::host, space::self})) return false;
  if (found.reaches_pageable || (found.is_behind_a_flag && facts.keeps_pageable_answer))
    return true;
  if (from.is >= object_origin::kind::parameter && from.is_inferred_from_type) {
    return facts.registers_unknown_memory || facts.reachable_classes.contains(from.class_name);
  }
  if (from.is_inferred_from_type) return facts.registers_unknown_memory || facts.registers_elements;
  return from.is == object_origin::kind::symbol &&
         (facts.registers_unknown_memory || facts.registered_variables.contains(from.named));
}

// If a caller reaches a function only after it has checked for pageable memory access, the function
// is not reported when it is analysed as a root either.
void drop_excused(std::vector<misuse>& misuses, const global_facts& facts) {
  std::set<misuse::step> asked_for;
  for (const misuse& each : misuses) {
    if (each.reaches_pageable) asked_for.insert(each.chain.begin(), each.chain.end());
  }
  std::erase_if(misuses, [&](misuse& each) {
    each.reaches_pageable |=
        asked_for.contains(each.chain.back()) && asked_for.contains(each.chain.front());
    return is_excused(each, facts);
  });
}

std::vector<misuse> shortest_first(std::vector<misuse> misuses) {
  std::multimap<std::size_t, misuse> by_length;
  for (misuse& each : misuses) by_length.emplace(each.chain.size(), std::move(each));
  std::ranges::transform(by_length, misuses.begin(),
                         [](auto& each) { return std::move(each.second); });
  return misuses;
}

}  // namespace

analysis_result analyse(const linked_units& code, scope of,
                        std::span<const misuse_test> misuse_tests) {
  analysis_result result;
  shared_context shared{code, of, misuse_tests, result.facts, access_paths(code.counts_bytes())};
  std::size_t left = budget_for(code, of);
  for (const definition* root : roots_of(code, of)) {
    throw_if_interrupted();
    if (of == scope::program && shared.entered.contains(root)) continue;
    // Skipping it loses little, as its own compile has analysed it.
    if (of == scope::program && left < budget::of_a_non_cuda_call) {
      result.over_budget.push_back(root);
      continue;
    }
    context run(shared, std::clamp(left / 2, budget::of_a_non_cuda_call, budget::of_any_root));
    std::ranges::move(run_from(run, *root), std::back_inserter(result.misuses));
    if (run.is_over_budget || run.is_cut_off) result.over_budget.push_back(root);
    left -= std::min(left, run.heap.work);
  }
  drop_excused(result.misuses, result.facts);
  result.misuses = shortest_first(std::move(result.misuses));
  return result;
}

}  // namespace hstdev::audit
