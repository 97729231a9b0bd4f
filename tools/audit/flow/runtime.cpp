// What CUDA's own functions do to a trace.

#include "flow/tracer.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

void tracer::call_runtime(meaning means, std::string_view name, arguments given) {
  const value first = argument_at(given, 0);
  const value second = argument_at(given, 1);
  const auto give = [&](const value& address) {
    check_use(first, misuse::kind::write);
    store(first, file_.shapes.size_of(nullptr), address, storing::replaces);
  };
  const auto at_offset = [&](const value& variable) {
    const value offset = argument_at(given, 3);
    value moved = variable;
    moved.at = file_.shapes.element_at(
        moved.at,
        offset.is_zero() || (offset.is_number() && file_.shapes.counts_bytes())
            ? std::optional(offset.number)
            : std::nullopt,
        1);
    return moved;
  };
  if (means == meaning::transfers || means == meaning::transfers_in_parts) {
    for (const value& each : given) {
      // The host has the value of a constant, and so may copy from that.
      if (space_of(each) == space::shadow &&
          (!object_at(each).from.named->is_constant || &each == given.data())) {
        report(misuse::kind::transfer, each, name);
      }
    }
  }

  switch (means) {
    case meaning::allocates_on_device:
    case meaning::allocates_shared: {
      const value address =
          allocate(means == meaning::allocates_shared ? space::shared : space::device, name);
      if (first.is_address()) note_class(address, object_at(first).of);
      if (!top_->where.is_own() && outermost_name(top_->function.name).starts_with("cuda")) {
        file_.learnt.reachable_classes.insert(
            unqualified_name(template_arguments_in_full(top_->function.name)));
      }
      memory_.hand_over(given.subspan(given.empty() ? 0 : 1));
      return give(address);
    }
    case meaning::leaves_memory:
      return;
    case meaning::pins:
      return pin(first);
    case meaning::locates:
      for (const value& each : given) doubt(each);
      return memory_.hand_over(given);
    case meaning::transfers:
      return transfer(first, second, argument_at(given, 2));
    case meaning::copies_to_symbol:
      return transfer(at_offset(symbol_argument(first, name)), second, argument_at(given, 2));
    case meaning::copies_from_symbol:
      return transfer(first, at_offset(symbol_argument(second, name)), argument_at(given, 2));
    case meaning::finds_symbol:
      return give(symbol_argument(second, name));
    case meaning::measures_symbol:
      symbol_argument(second, name);
      return give({});
    case meaning::launches:
      return launch_by_name(given);
    case meaning::launches_stub:
      if (top_->kernel == nullptr) break;
      // It is given a struct by reference.
      return launch(*top_->kernel, [&](std::size_t i, const type* of) {
        const value argument = argument_at(given, i);
        return is_a(type::kind::record, of) ? load(argument, file_.shapes.size_of(of)) : argument;
      });
    default:
      if (name.starts_with("cudaMemset") && first.is_sharp()) return memory_.forget(first.object);
  }
  memory_.hand_over(given);
  // A graph, a callback or a kernel of the driver's may change what an earlier call was given.
  if (contains(name, "Launch")) memory_.forget_exposed();
}

void tracer::transfer(const value& target, const value& origin, const value& count) {
  for (const value& each : {target, origin}) {
    if (each.is_address()) object_at(each).has_crossed = true;
  }
  // A variable that is set to a function in the source keeps the device's address of that.
  const symbol* variable = origin.is_sharp() ? object_at(origin).from.named : nullptr;
  const type* element = variable == nullptr ? nullptr : innermost_element(variable->of);
  if (variable != nullptr && variable->runs_on == side::device && !variable->references.empty() &&
      is_a(type::kind::pointer, element) && is_a(type::kind::function, element->target) &&
      memory_.cells_of(origin.object).empty()) {
    return store(target, file_.shapes.size_of(nullptr),
                 address_of(*variable->references.front().target), storing::overlays);
  }
  copy_bytes(target, origin, count);
}

// Returns the device's variable, if that is known.
value tracer::symbol_argument(const value& given, std::string_view function) {
  const space in = space_of(given);
  if (in == space::host || in == space::device) report(misuse::kind::not_a_symbol, given, function);
  const symbol* variable = in == space::shadow && given.is_sharp()
                               ? variable_behind(*object_at(given).from.named, file_.whole)
                               : nullptr;
  if (variable != nullptr) return address_of(*variable);
  for (const auto& [name, id] : device_variables_) memory_.forget(id);
  return {};
}

void tracer::pin(const value& address) {
  doubt(address);
  const source from = address.is_address() ? object_at(address).from : source{};
  file_.learnt.pinned_variables.insert(from.named);
  file_.learnt.pins_elements |= from.is == source::kind::elements;
  if (from.in != space::unknown) return;

  file_.learnt.pins_unknown_memory = true;
  for (object_id id = 0; id < memory_.objects.size(); ++id) {
    if (memory_.objects[id].from.in == space::host && memory_.objects[id].is_exposed)
      doubt(value::address_of(id));
  }
  spend(memory_.objects.size());
}

}  // namespace hstdev::audit
