#include "flow/engine/roots.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "flow/engine/interpreter.hpp"
#include "flow/engine/launch.hpp"
#include "flow/engine/origins.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<value> unknown_arguments(context& run, const definition& root) {
  const ir::code& code = root.code().code;
  std::vector<value> given(code.parameter_count, value::unknown());
  for (std::size_t i = 0; i < given.size(); ++i) {
    const ir::variable& parameter = code.variables[i];
    const bool is_self = parameter.name == "this";
    const bool is_reference = parameter.is == ir::variable::kind::reference && !is_self;
    if (parameter.is != ir::variable::kind::pointer && !is_self && !is_reference) continue;

    object made{{is_self ? space::self : space::unknown, is_reference && !root.has_callers
                                                             ? object_origin::kind::reference
                                                             : object_origin::kind::parameter},
                value::unknown()};
    made.from.is_inferred_from_type = is_self;
    made.from.class_name = root.entity.class_name;
    made.is_visible = true;
    // In a whole program the rules by type add nothing to the compiles, and an unknown caller may
    // pass anything.
    if (run.shared.of == scope::program)
      made.from = {space::unknown, object_origin::kind::parameter};
    given[i] = value::address({run.heap.add(made)}, 0);
    if (is_self) run.self = given[i];
    if (!is_self && !is_reference) given[i].is = scalar::constant;
  }
  return given;
}

void run_beside_main(context& run, const definition& function, argument_list given,
                     std::vector<misuse>& misuses) {
  const memory_state before = run.heap.now;
  std::vector<misuse> found;
  if (!run_call(run, function, given, found)) run.heap.now = before;
  std::ranges::move(found, std::back_inserter(misuses));
}

// A global still holds its initial zero in main only if no other file can set it, or if all files
// are known.
void start_program(context& run, std::vector<misuse>& misuses) {
  for (const definition* each : run.shared.code.definitions()) {
    const ir::entity& global = each->entity;
    if (global.starts == ir::entity::initially::zero && global.is == ir::entity::kind::data &&
        !global.is_standard &&
        (global.bound == ir::entity::binding::internal || run.shared.of == scope::program)) {
      run.heap.store(address_of_entity(run, *each), ir::whole, value::of(0));
    }
  }
  for (const definition* each : run.shared.code.definitions()) {
    if (each->entity.does != ir::entity::special::initialises_globals || !each->has_code())
      continue;
    run_beside_main(run, *each, {}, misuses);
  }
}

// The order of the handlers is not known, so each starts from what main has left.
void end_program(context& run, std::vector<misuse>& misuses) {
  const memory_state left = run.heap.now;
  for (const auto& [id, arguments] : std::exchange(run.exit_handlers, {})) {
    const definition* handler = run.heap[id].from.named;
    if (handler == nullptr || !handler->has_code()) continue;
    for (const value& each : arguments) {
      run.heap.now = left;
      run_beside_main(run, *handler, {&each, 1}, misuses);
    }
  }
}

}  // namespace

std::vector<misuse> run_from(context& run, const definition& root) {
  std::vector<misuse> misuses;
  run.is_starting_up = true;
  if (root.name() == "main") start_program(run, misuses);
  run.is_starting_up = root.entity.does == ir::entity::special::initialises_globals;
  std::vector<misuse> found;
  const std::optional<value> result = run_call(run, root, unknown_arguments(run, root), found);
  std::ranges::move(found, std::back_inserter(misuses));
  run.shared.facts.keeps_pageable_answer |=
      result && is_one_of(result->is, {scalar::has_pageable, scalar::lacks_pageable});
  if (!root.has_callers) note_private_memory(run);
  if (result && root.name() == "main") end_program(run, misuses);
  return misuses;
}

}  // namespace hstdev::audit
