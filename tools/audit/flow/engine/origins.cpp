#include "flow/engine/origins.hpp"

#include "model/layout.hpp"
#include "model/names.hpp"

namespace hstdev::audit {
namespace {

using origin_kind = object_origin::kind;

// Before its functions a vtable has the offset of the object's start, and the class's type_info.
constexpr std::int64_t vtable_prefix = 2;

path first_entry(context& run) {
  return run.heap.paths.moved(path::start, vtable_prefix * pointer_size);
}

space space_of_entity(const ir::entity& given) {
  using enum ir::entity::kind;
  const bool is_on_host = given.runs_on == side::host;
  switch (given.is) {
    case data:
      return is_on_host ? space::host : space::device;
    case managed:
      return space::managed;
    case shadow:
      return given.is_constant ? space::constant_shadow : space::shadow;
    case vtable:
      return is_on_host ? space::host_vtable : space::device_vtable;
    case function:
      return is_on_host         ? space::host_function
             : given.is_defined ? space::device_function
                                : space::unknown;
    default:
      // A kernel's stub is neither side's: the runtime takes its address for the kernel.
      return space::unknown;
  }
}

place own_place(const frame_state* top) {
  for (const frame_state* each = top; each != nullptr; each = each->caller) {
    if (each->where.is_own()) return each->where;
  }
  return top == nullptr ? place{} : top->where;
}

// The toolkit's overloads for C++ may call a function of another name.
std::string_view name_in_source(const frame_state* top, std::string_view called) {
  for (; top != nullptr && !top->where.is_own(); top = top->caller) {
    const std::string overloaded(outermost_name(top->function.name()));
    const known_callee known = find_known_function(overloaded, side::host);
    if (!known.is_of_cuda) break;
    called = known.name;
  }
  return called;
}

// A constructor is often implicit, so the line that calls it is the more useful one.
place place_of_construction(const frame_state* top) {
  place found = own_place(top);
  while (top->caller != nullptr &&
         (top->is_standard() || is_special_member(top->function.name()))) {
    top = top->caller;
    if (top->where.is_own()) found = top->where;
  }
  return found;
}

// The compilers' files say which symbols a constant refers to, but not in which of its members.
value any_reference_of(context& run, const definition& constant) {
  value any = value::of(0);
  for (std::size_t i = 0; i < constant.entity.references.size(); ++i) {
    any = run.heap.values.joined(any, address_of_entity(run, constant.reference(i)));
  }
  any = run.heap.values.moved(any, [](path) { return path::anywhere; });
  any.fills = true;
  return any;
}

// The object whose member function the user has called, if that is one of a standard class.
object_origin container_in_use(context& run) {
  const frame_state* outermost = nullptr;
  for (auto* each = run.top; each != nullptr && each->is_standard(); each = each->caller)
    outermost = each;
  object_origin elements{space::host, origin_kind::other};
  if (outermost == nullptr || !outermost->function.entity.is_member) return elements;

  elements.is = origin_kind::elements;
  const value& self = outermost->variables.front();
  elements.name = run.heap.paths.last_name(self.first.at);
  if (self.is_single() && self.first.at == path::start) {
    const object_origin& container = run.object_of(self).from;
    elements.name = container.is == origin_kind::variable ? container.name : "";
    elements.named = container.named;
  }
  return elements;
}

}  // namespace

value address_of_entity(context& run, const definition& entity) {
  const auto [known, is_new] = run.objects.try_emplace({0, &entity});
  if (is_new) {
    const ir::entity& given = entity.entity;
    const space in = space_of_entity(given);
    object made{{in, origin_kind::symbol, {}, &entity, own_place(run.top)}, value::unknown()};
    made.is_visible = true;
    made.is_constant = given.is_function() || is_code(in) || entity.name() == ir::string_literal ||
                       (given.is_constant && given.runs_on == side::host);
    known->second = run.heap.add(std::move(made));
    if (in == space::device || in == space::managed) run.device_variables.push_back(known->second);
    if (given.starts == ir::entity::initially::references && !is_code(in)) {
      const value any = any_reference_of(run, entity);
      run.heap[known->second].initial = any;
    }
  }
  object_origin& from = run.heap[known->second].from;
  if (run.top != nullptr && !entity.entity.is_function()) {
    from.where = entity.entity.is == ir::entity::kind::vtable ? place_of_construction(run.top)
                                                              : own_place(run.top);
  }
  return value::address({known->second}, run.clock);
}

// A variable is one object for each depth of the stack, since no two calls at one depth are alive
// together.
value address_of_variable(context& run, std::size_t variable) {
  frame_state& top = *run.top;
  value& address = top.variables[variable];
  if (address.has_targets()) return address;

  const ir::variable& declared = top.body.code.variables[variable];
  const auto [known, is_new] = run.objects.try_emplace({top.depth, &declared});
  if (is_new) known->second = run.heap.add({});
  run.heap[known->second] = {{top.is_on_device() ? space::unknown : space::host,
                              origin_kind::variable, declared.name, nullptr, own_place(&top), false,
                              declared.class_name}};
  run.heap.now.objects[known->second] = {};
  address = value::address({known->second}, top.started);
  if (top.function.entity.is == ir::entity::kind::kernel &&
      variable < top.body.code.parameter_count) {
    address.via = &declared.name;
  }
  return address;
}

value make_object(context& run, object made, const void* key) {
  const auto [known, is_new] = run.objects.try_emplace(
      {run.top->call_string + reinterpret_cast<std::uintptr_t>(key), run.top->step});
  if (is_new) {
    if (made.from.where.file == nullptr) made.from.where = own_place(run.top);
    known->second = run.heap.add(std::move(made));
  }
  run.heap.start_life(known->second);
  return value::address({known->second}, run.clock);
}

value allocate(context& run, space in, std::string_view by, value initial) {
  object_origin from = container_in_use(run);
  if (in != space::host || from.is != origin_kind::elements)
    from = {in, origin_kind::allocation, name_in_source(run.top, by)};
  const value address = make_object(run, {from, initial}, by.data());
  if (in == space::host && run.heap.now.reaches_pageable)
    run.object_of(address).from.in = space::registered;
  return address;
}

value elements_by_type(context& run) {
  if (run.may_have_registered_elements || run.shared.code.replaces_new()) return value::unknown();
  object_origin from = container_in_use(run);
  from.is = origin_kind::elements;
  from.is_inferred_from_type = true;
  value address = make_object(run, {from, value::unknown()});
  address.first.at = path::anywhere;
  address.is = scalar::constant;
  return address;
}

// A vtable's references omit its offset entries, so each type_info takes two slots: the offset and
// itself.
value virtual_function_at(context& run, const definition& vtable, path at) {
  std::int64_t slot = 0;
  value found = value::unknown();
  for (std::size_t i = 0; i < vtable.entity.references.size(); ++i) {
    const definition& entry = vtable.reference(i);
    // An abstract class has null for its destructors.
    if (entry.name() == "__cxa_pure_virtual") return value::unknown();
    const bool is_type_info = entry.name().starts_with("_ZTI");
    if (is_type_info || i == 0) slot += vtable_prefix;
    if (is_type_info) continue;
    if (run.heap.paths.moved(path::start, pointer_size * slot++) == at)
      found = address_of_entity(run, entry);
  }
  return found;
}

void note_vtable_pointer(context& run, const value& place, const value& stored) {
  const object_origin& global = run.object_of(place).from;
  const object_origin& vtable = run.object_of(stored).from;
  if (global.is != origin_kind::symbol || vtable.in != space::host_vtable) return;
  const bool is_sure =
      place.is_single() && stored.is_single() && stored.first.at == first_entry(run);
  run.shared.vtables[global.named].push_back({place.first.at, is_sure ? vtable.named : nullptr});
}

value initial_vtable_pointer(context& run, const definition& global, path at) {
  const ir::entity& entity = global.entity;
  const bool is_set_by_constant = entity.runs_on == side::host && entity.references.size() == 1 &&
                                  global.reference(0).entity.is == ir::entity::kind::vtable;
  const definition* vtable = is_set_by_constant ? &global.reference(0) : nullptr;
  for (const vtable_pointer& each : run.shared.vtables[&global]) {
    const auto same = run.heap.paths.locate(at, {each.at, 1});
    if (!same) continue;
    if (!same->is_sure || each.vtable == nullptr) return value::unknown();
    vtable = each.vtable;
  }
  if (vtable == nullptr) return value::unknown();
  value address = address_of_entity(run, *vtable);
  address.first.at = first_entry(run);
  return address;
}

}  // namespace hstdev::audit
