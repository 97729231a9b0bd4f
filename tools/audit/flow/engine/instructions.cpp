#include "flow/engine/instructions.hpp"

#include "flow/engine/calls.hpp"
#include "flow/engine/operations.hpp"
#include "flow/engine/origins.hpp"
#include "flow/engine/uses.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool is_about_pageable_memory(std::string_view member) {
  return is_one_of(member, {"pageableMemoryAccess", "pageableMemoryAccessUsesHostPageTables"});
}

// An unknown address remembers its member, which limits what a store through it can alias.
value move_address(context& run, const ir::instruction& step, argument_list given) {
  access_paths& paths = run.heap.paths;
  value address = given.front();
  const value distance = argument_at(given, 1);
  address.parts = 0;
  if (!address.has_targets()) {
    run.heap.escape({&distance, 1});
    const bool is_indexed = step.does != operation::member && !distance.is_constant();
    const bool varies = address.is == scalar::varying || distance.is == scalar::varying;
    address.is = varies ? scalar::varying : is_indexed ? scalar::computed : scalar::unknown;
    address.number = 0;
  }
  if (step.does != operation::member) {
    if (!distance.is_zero() && !run.top->is_on_device()) address.member = nullptr;
    return run.heap.values.moved(address, [&](path at) {
      return step.does == operation::offset ? paths.moved(at, distance.constant())
                                            : paths.element(at, distance.constant(), step.detail);
    });
  }
  const linked_unit& unit = run.top->function.unit;
  const ir::field& field = unit.field(step.detail);
  if (field.is != ir::field::kind::transparent &&
      (!field.label.empty() || address.member == nullptr || address.member->label.empty()))
    address.member = &field;
  return run.heap.values.moved(address,
                               [&](path at) { return paths.member(at, field, unit.number); });
}

// A lambda that the root function defines has captured the root's `this`, even if the analysis has
// lost the closure's contents.
value captured_this(context& run, const ir::field& capture) {
  const frame_state* root = run.top;
  while (root->caller != nullptr) root = root->caller;
  const bool is_of_root = run.self.has_targets() &&
                          capture.closure.starts_with("_ZZ" + root->function.name().substr(2));
  return is_of_root ? run.self : value::unknown();
}

// For a load from unknown memory: what the member's type or a vtable says of the value.
value load_by_type(context& run, const value& pointer) {
  const ir::field* member = pointer.member;
  if (member != nullptr && !member->closure.empty()) return captured_this(run, *member);
  if (member != nullptr && is_about_pageable_memory(member->name)) return {scalar::has_pageable};

  const bool may_be_vtable_pointer =
      member != nullptr ? member->name == vtable_pointer_name
                        : run.heap.paths.counts_bytes() && pointer.first.at == path::start;
  value found = pointer.is_known() ? value{} : value::unknown();
  for (const target each : run.heap.values.targets(pointer)) {
    const object_origin from = run.heap[each.object].from;
    if (from.is != object_origin::kind::symbol) return value::unknown();
    if (from.in != space::host_vtable && !may_be_vtable_pointer) return value::unknown();
    found = run.heap.values.joined(found, from.in == space::host_vtable
                                              ? virtual_function_at(run, *from.named, each.at)
                                              : initial_vtable_pointer(run, *from.named, each.at));
    if (!found.is_known()) break;
  }
  return found.has_targets() ? found : value::unknown();
}

value load(context& run, const value& pointer, std::int64_t size) {
  check_use(run, pointer, access::read);
  value held = run.heap.load(pointer, size);
  const bool is_on_device = run.top->is_on_device();
  if (held.is == scalar::unknown && !held.has_targets() && held.parts == 0) {
    const access_paths& paths = run.heap.paths;
    if (const value inferred = load_by_type(run, pointer); inferred != value::unknown()) {
      held = inferred;
    } else if (pointer.is == scalar::varying ||
               (is_on_device && !paths.is_exact(pointer.first.at))) {
      held.is = scalar::varying;
    } else if (pointer.is == scalar::computed || paths.ends_in_unknown_index(pointer.first.at)) {
      held.is = scalar::computed;
    }
  }
  if (is_on_device && held.has_targets() && held.via == nullptr) {
    held.via = pointer.member != nullptr && !pointer.member->label.empty() ? &pointer.member->label
                                                                           : pointer.via;
  }
  if (pointer.member != nullptr && !pointer.member->closure.empty())
    held.via = &pointer.member->label;
  return held;
}

// With GCC, an access that names a member takes all of it, also if that is an array.
std::int64_t size_accessed(context& run, const ir::instruction& step, const value& pointer) {
  if (step.detail == unknown_size) return ir::whole;
  if (run.heap.paths.counts_bytes()) return step.detail;
  const ir::instruction* before =
      &step == run.top->body.code.blocks[run.top->block].instructions.data() ? nullptr : &step - 1;
  const bool names_member = before != nullptr && before->does == operation::member &&
                            step.operands[0].is == operand::kind::variable &&
                            before->result == step.operands[0].value &&
                            pointer.member == &run.top->function.unit.field(before->detail);
  return names_member ? ir::whole : step.detail;
}

value evaluate(context& run, const ir::instruction& step, argument_list given) {
  const value first = argument_at(given, 0);
  const value second = argument_at(given, 1);
  switch (step.does) {
    case operation::copy:
      return first;
    case operation::convert:
      return converted(first);
    case operation::member:
    case operation::element:
    case operation::offset:
      return move_address(run, step, given);
    case operation::load:
      // An empty vector copies its elements from a null pointer.
      if (step.detail == unknown_size && first.is_zero()) return first;
      return load(run, first, size_accessed(run, step, first));
    case operation::store:
      check_use(run, first, access::write);
      store_through(run, first, size_accessed(run, step, first),
                    run.top->has_flags() ? passed_on(second) : second,
                    step.detail == unknown_size ? storing::overlays : storing::replaces);
      return {};
    case operation::choose:
      return chosen(run.heap, first, second, argument_at(given, 2));
    case operation::mask:
      return masked(run.heap, first, second);
    case operation::negate:
      return negated(run.heap, first);
    default:
      return is_comparison(step.does)
                 ? compared(run.heap, step.does, first, second, step.detail != 0)
                 : computed(run.heap, given);
  }
}

}  // namespace

value read_operand(context& run, ir::operand given) {
  const frame_state& top = *run.top;
  switch (given.is) {
    case operand::kind::thread_index:
      return {scalar::varying};
    case operand::kind::number:
      return value::of(given.value);
    case operand::kind::symbol_address:
      return address_of_entity(run, top.function.unit.entity(given.value));
    case operand::kind::variable_address:
      return address_of_variable(run, given.index());
    case operand::kind::variable: {
      if (top.body.flow.is_in_memory[given.index()]) {
        const value address = address_of_variable(run, given.index());
        value held = run.heap.load(address, ir::whole);
        if (held.read_from == address.first.object && held.parts == 0) held.read_from = 0;
        return held;
      }
      const value& held = top.variables[given.index()];
      return held.is_unset() ? value::unknown() : held;
    }
    default:
      return value::unknown();
  }
}

void assign_variable(context& run, std::size_t variable, const value& given) {
  frame_state& top = *run.top;
  const std::string& class_name = top.body.code.variables[variable].class_name;
  if (!class_name.empty() && !top.is_on_device()) note_class(run, given, class_name);
  if (top.body.flow.is_in_memory[variable]) {
    run.heap.store(address_of_variable(run, variable), ir::whole, given);
  } else {
    top.variables[variable] = given;
  }
}

void store_through(context& run, const value& pointer, std::int64_t size, const value& stored,
                   storing how) {
  const bool is_local =
      pointer.is_single() && run.object_of(pointer).from.is == object_origin::kind::variable;
  run.shared.facts.keeps_pageable_answer |=
      !is_local && is_one_of(stored.is, {scalar::has_pageable, scalar::lacks_pageable});
  if (run.is_starting_up) note_vtable_pointer(run, pointer, stored);
  // Other threads run too and may not all execute this store, so on the device it is a weak update.
  const bool is_private = is_local && run.object_of(pointer).from.in == space::unknown;
  const bool is_shared = run.top->is_on_device() && how == storing::replaces && !is_private;
  run.heap.store(pointer, size, stored, is_shared ? storing::may_replace : how);
}

bool execute(context& run, const ir::instruction& step) {
  constexpr std::size_t usual_most = 4;
  std::array<value, usual_most> few;
  std::vector<value> many(step.operands.size() > usual_most ? step.operands.size() : 0);
  const std::span<value> given(many.empty() ? few.data() : many.data(), step.operands.size());

  const bool is_direct_call =
      step.does == operation::call && step.operands[0].is == operand::kind::symbol_address;
  for (std::size_t i = is_direct_call ? 1 : 0; i < given.size(); ++i)
    given[i] = read_operand(run, step.operands[i]);
  const std::optional<value> result =
      is_direct_call
          ? call(run, run.top->function.unit.entity(step.operands[0].value), given.subspan(1))
      : step.does == operation::call ? call_through(run, given.front(), given.subspan(1))
                                     : evaluate(run, step, given);
  if (result && step.result != ir::none)
    assign_variable(run, static_cast<std::size_t>(step.result), *result);
  return result.has_value();
}

}  // namespace hstdev::audit
