#include "flow/engine/launch.hpp"

#include <algorithm>
#include <functional>

#include "flow/engine/calls.hpp"
#include "flow/engine/interpreter.hpp"
#include "flow/engine/origins.hpp"
#include "flow/engine/uses.hpp"
#include "model/layout.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

using argument_source = std::function<value(std::size_t, const ir::variable&)>;

// A reference parameter whose caller is unknown is assumed to refer to host memory.
value by_type(context& run, const value& passed, const ir::variable& parameter) {
  if (parameter.is != ir::variable::kind::reference || !passed.is_single() ||
      run.object_of(passed).from.is != object_origin::kind::reference) {
    return passed;
  }
  object_origin from{space::host, object_origin::kind::reference};
  from.is_inferred_from_type = true;
  from.class_name = parameter.class_name;
  value address = make_object(run, {from, value::unknown()}, &parameter.class_name);
  address.born = 0;
  return address;
}

// Adds the pointers in the argument to `pointers`. A vtable pointer in it is the host's, wherever
// the object has come from.
value prepare_argument(context& run, const definition& kernel, std::size_t index,
                       const value& passed, std::vector<value>& pointers) {
  const ir::code& code = kernel.code().code;
  const ir::variable& parameter = code.variables[index];
  memory& heap = run.heap;
  const value copy = make_object(run, {}, &parameter);
  heap.store(copy, parameter.size, by_type(run, passed, parameter));
  for (const ir::slot& slot : code.slots) {
    if (std::cmp_not_equal(slot.parameter, index)) continue;
    value address = copy;
    for (const ir::index field : slot.fields) {
      address.first.at =
          heap.paths.member(address.first.at, kernel.unit.field(field), kernel.unit.number);
    }
    const std::int64_t size = heap.paths.size_of_pointer();
    if (slot.is_vtable_pointer && !heap.load(address, size).has_targets()) {
      heap.store(address, size, make_object(run, {{space::host_vtable}, value::unknown()}, &slot));
    }
    pointers.push_back(heap.load(address, size));
    if (run.shared.of == scope::unit && !slot.is_in_union)
      run.launched_pointers.emplace_back(slot.pointee, pointers.back());
    const bool is_captured_this =
        !slot.fields.empty() && !kernel.unit.field(slot.fields.back()).closure.empty();
    if (is_captured_this && !pointers.back().has_targets()) pointers.push_back(run.self);
  }
  value prepared = heap.load(copy, parameter.size);
  heap.end_life(copy.first.object);
  if (parameter.is != ir::variable::kind::record) prepared.via = &parameter.name;
  return prepared;
}

// A kernel is analysed only if it is given something that could be wrong, which few are.
void run_kernel(context& run, const definition& kernel, argument_list given,
                std::vector<value> pointers) {
  memory& heap = run.heap;
  for (const object_id each : run.device_variables) pointers.push_back(value::address({each}, 0));
  const bool is_suspect =
      kernel.takes_code_addresses ||
      std::ranges::any_of(heap.reachable_from(pointers), [&](target each) {
        return !is_one_of(run.space_of(each.object),
                          {space::unknown, space::registered, space::device, space::managed,
                           space::pinned, space::device_function, space::device_vtable});
      });
  if (is_suspect && heap.work <= run.budget) {
    // A kernel that traps leaves the host running.
    const memory_state before = heap.now;
    if (!enter(run, kernel, given)) heap.now = before;
    return;
  }

  run.is_over_budget |= is_suspect;
  // A pointer may also travel as an integer.
  for (const value& each : given) {
    if (each.parts == 0) pointers.push_back(each);
  }
  for (const target each : heap.reachable_from(pointers)) {
    const definition* variable = heap[each.object].from.named;
    note_correct_use(run, each.object);
    if (variable == nullptr || !variable->entity.is_constant) heap.forget(each);
  }
  for (const value& each : pointers) {
    if (!each.is_known()) heap.store(each, ir::whole, value::unknown(), storing::may_replace);
  }
}

void launch(context& run, const definition& stub, const argument_source& argument) {
  const memory_state before = run.heap.now;
  std::optional<memory_state> after;
  for (std::size_t architecture = 0; architecture < stub.entity.references.size(); ++architecture) {
    const definition& kernel = stub.reference(architecture);
    if (!kernel.has_code()) continue;
    run.heap.now = before;
    const ir::code& code = kernel.code().code;
    std::vector<value> given(code.parameter_count);
    std::vector<value> pointers;
    for (std::size_t i = 0; i < code.parameter_count; ++i) {
      given[i] = prepare_argument(run, kernel, i, argument(i, code.variables[i]), pointers);
    }
    run_kernel(run, kernel, given, std::move(pointers));
    if (after) run.heap.join(run.heap.now, *after);
    after = run.heap.now;
  }
}

}  // namespace

void launch_from_stub(context& run, argument_list given) {
  // nvcc's launcher is given a struct by reference.
  launch(run, *run.top->kernel, [&](std::size_t i, const ir::variable& parameter) {
    const value passed = argument_at(given, i);
    return parameter.is == ir::variable::kind::record ? run.heap.load(passed, parameter.size)
                                                      : passed;
  });
}

// After the kernel comes the array of its arguments' addresses. Its position varies, as clang may
// pass each dim3 as two values.
void launch_by_address(context& run, argument_list given) {
  const value kernel = argument_at(given, 0);
  const definition* stub = kernel.is_single() ? run.object_of(kernel).from.named : nullptr;
  const auto list = given.empty() ? given.end()
                                  : std::find_if(given.begin() + 1, given.end(),
                                                 std::mem_fn(&value::has_targets));
  if (stub == nullptr || stub->entity.is != ir::entity::kind::kernel_stub || list == given.end()) {
    call_unknown_code(run, given, unknown_code::library);
    return run.heap.forget_visible();
  }
  access_paths& paths = run.heap.paths;
  launch(run, *stub, [&](std::size_t i, const ir::variable& parameter) {
    const value entry = run.heap.values.moved(*list, [&](path at) {
      return paths.element(at, static_cast<std::int64_t>(i), pointer_size);
    });
    return run.heap.load(run.heap.load(entry, paths.size_of_pointer()), parameter.size);
  });
}

// An unknown pointer, such as a member that a constructor has set, counts neither for nor against.
void note_private_memory(context& run) {
  for (const auto& [pointee, pointer] : run.launched_pointers) {
    for (const target each : run.heap.values.targets(pointer)) {
      const object& given = run.heap[each.object];
      const bool is_private = run.space_of(each.object) == space::device && !given.is_copied &&
                              given.escaped.empty() && !given.is_visible;
      run.shared.facts.stays_on_device.try_emplace(pointee, true).first->second &= is_private;
    }
  }
}

}  // namespace hstdev::audit
