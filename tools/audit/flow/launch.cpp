// From the host's arguments into a kernel.

#include <algorithm>

#include "flow/tracer.hpp"

namespace hstdev::audit {

// The kernel is followed by its arguments' addresses. Clang may pass each dim3 between as two.
void tracer::launch_by_name(arguments given) {
  const auto stub = std::ranges::find_if(given, [&](const value& each) {
    const symbol* named = each.is_sharp() ? object_at(each).from.named : nullptr;
    return named != nullptr && named->is == role::kernel_stub;
  });
  const auto list =
      stub == given.end() ? stub : std::find_if(stub + 1, given.end(), [](const value& each) {
        return each.is_address();
      });
  if (list == given.end()) {
    memory_.hand_over(given);
    return memory_.forget_exposed();
  }
  launch(*object_at(*stub).from.named, [&](std::size_t i, const type* of) {
    value entry = *list;
    entry.at = file_.shapes.element_at(entry.at, static_cast<std::int64_t>(i), pointer_size);
    return load(load(entry, file_.shapes.size_of(nullptr)), file_.shapes.size_of(of));
  });
}

void tracer::launch(const symbol& stub,
                    const std::function<value(std::size_t, const type*)>& argument) {
  const contents before = memory_.now;
  std::optional<contents> after;
  for (const reference& to : stub.references) {
    const symbol& kernel = *to.target;
    memory_.now = before;
    std::vector<value> given;
    for (std::size_t i = 0; i < kernel.body.parameter_count; ++i) {
      const auto& [name, of] = kernel.body.variables[i];
      const value copy = add_object({}, false);
      const std::int64_t size = file_.shapes.size_of(of);
      const value passed = argument(i, of);
      object_at(copy).is_blank = passed.is != value::kind::unknown;
      memory_.store(copy, size, passed, storing::replaces);
      prepare_argument(kernel, copy, of);
      value& added = given.emplace_back(load(copy, size));
      if (added.is_address() && !is_a(type::kind::record, of)) added.via = name;
      memory_.discard(copy.object);
    }
    if (file_.is_reached(kernel)) run_kernel(kernel, given);
    if (after) memory_.join(memory_.now, *after, 0);
    after = memory_.now;
  }
}

// Goes through the pointers of an argument. One to a virtual table is the host's, wherever the
// object has come from.
void tracer::prepare_argument(const symbol& kernel, const value& argument, const type* of) {
  spend(1);
  if (is_a(type::kind::pointer, of)) {
    launched_pointers_.emplace_back(pointee{&kernel, of->target},
                                    load(argument, file_.shapes.size_of(of)));
  }
  value part = argument;
  if (is_a(type::kind::array, of)) {
    part.at = file_.shapes.element_at(part.at, std::nullopt, file_.shapes.size_of(of->target));
    prepare_argument(kernel, part, of->target);
  }
  if (!is_a(type::kind::record, of) || of->is_union) return;
  for (const member& each : of->members) {
    const auto at = file_.shapes.member_of(argument.at, *of, each);
    if (!at) continue;
    part.at = *at;
    if (!each.name.ends_with(table_pointer)) {
      prepare_argument(kernel, part, each.of);
    } else if (const auto size = file_.shapes.size_of(each.of); !load(part, size).is_address()) {
      memory_.store(part, size, add_object({space::host_table}, false), storing::replaces);
    }
  }
}

// Nearly every kernel is given nothing that could be wrong, and so is not run.
void tracer::run_kernel(const symbol& kernel, arguments given) {
  std::vector<value> inputs(given.begin(), given.end());
  for (const auto& [name, id] : device_variables_) inputs.push_back(value::address_of(id));
  const std::vector<value> reachable = memory_.reachable_from(inputs);
  const bool is_suspect = std::ranges::any_of(reachable, [&](const value& each) {
    const space in = space_of(each);
    if (in == space::unknown) return object_at(each).from.is == source::kind::self;
    if (in != space::device && in != space::shared) return true;
    return file_.makes_code_addresses(kernel) && object_at(each).is_blank;
  });
  if (is_suspect && steps_ <= last_step_) {
    // A kernel that traps leaves the host running.
    const contents before = memory_.now;
    if (!enter(kernel, given)) memory_.now = before;
    return;
  }

  has_given_up_ |= is_suspect;
  for (const value& each : reachable) {
    const symbol* variable = object_at(each).from.named;
    if (variable != nullptr && variable->is_constant) continue;
    memory_.forget(each.object);
  }
  // An argument that is not known may lead to any of these.
  for (cell& each : memory_.now) {
    const object& holder = memory_.objects[each.object];
    if (holder.is_lost && holder.from.in != space::host) each.held = memory_.joined(each.held, {});
  }
}

void tracer::note_private_memory() {
  for (const auto& [target, address] : launched_pointers_) {
    const bool is_private = space_of(address) == space::device && !object_at(address).has_crossed &&
                            !object_at(address).is_exposed;
    file_.learnt.stays_on_device.try_emplace(target, true).first->second &= is_private;
  }
}

}  // namespace hstdev::audit
