#include "flow/ir/linked_units.hpp"

#include <array>
#include <unordered_map>

#include "util/codec.hpp"
#include "util/graph.hpp"

namespace hstdev::audit {
namespace {

int strength_of(const ir::entity& given) {
  return !given.is_defined ? 0 : given.bound == ir::entity::binding::strong ? 2 : 1;
}

bool has_role_of_cuda(const known_callee& known) {
  return known.is_of_cuda && std::ranges::any_of(known.row->arguments, [](argument each) {
           return !is_one_of(each, {argument::_, argument::sets, argument::writes});
         });
}

void set_own_facts(definition& each) {
  using special = ir::entity::special;
  const ir::entity& entity = each.entity;
  if (!entity.is_defined && entity.is_function())
    each.known = find_known_function(each.name(), entity.runs_on);
  each.uses_cuda =
      has_role_of_cuda(each.known) ||
      is_one_of(entity.is, {ir::entity::kind::kernel_stub, ir::entity::kind::shadow}) ||
      is_one_of(entity.does, {special::makes_host_view, special::makes_device_view});
  each.registers_memory = each.known.row != nullptr && each.known.row->has(argument::registers);
  each.calls_indirectly = entity.calls_indirectly;
  each.takes_code_addresses = entity.takes_code_addresses;
}

}  // namespace

const function_code& definition::code() const {
  if (!decoded_code) {
    auto code = decoded<ir::code>(entity.encoded_code);
    control_flow flow(code, entity.runs_on);
    decoded_code = std::make_unique<function_code>(function_code{std::move(code), std::move(flow)});
  }
  return *decoded_code;
}

const std::string& definition::name() const {
  static const std::string none;
  return entity.names.empty() ? none : entity.names.front();
}

linked_units::linked_units(const std::vector<const ir::unit*>& units,
                           const std::function<bool(const std::string&)>& is_excluded) {
  for (const ir::unit* each : units) {
    linked_unit& unit = units_.emplace_back(linked_unit{*each, static_cast<int>(units_.size())});
    for (const ir::entity& entity : each->entities) {
      unit.entities.push_back(&all_.emplace_back(definition{entity, unit}));
    }
  }
  resolve_names();
  for (definition& each : all_) {
    each.is_excluded =
        is_excluded && each.has_code() && !each.name().empty() && is_excluded(each.name());
  }
  spread_facts();
}

void linked_units::resolve_names() {
  std::array<std::unordered_map<std::string_view, definition*>, 2> by_name;
  const auto table_for = [&](const definition& each) -> auto& {
    return by_name.at(static_cast<std::size_t>(each.entity.runs_on));
  };
  for (definition& each : all_) {
    if (each.entity.bound == ir::entity::binding::internal) continue;
    for (const std::string& name : each.entity.names) {
      definition*& chosen = table_for(each).try_emplace(name, &each).first->second;
      if (strength_of(each.entity) > strength_of(chosen->entity)) chosen = &each;
    }
  }
  for (linked_unit& unit : units_) {
    for (definition*& each : unit.entities) {
      definition* const own = each;
      // Each architecture has its own code for a function of the device.
      const bool keeps_its_own = own->entity.bound == ir::entity::binding::internal ||
                                 (own->entity.runs_on == side::device && own->has_code());
      if (!keeps_its_own) each = table_for(*own).at(own->name());
      if (each == own) chosen_.push_back(own);
    }
  }
  const auto allocator = by_name.front().find("_Znwm");
  replaces_new_ = allocator != by_name.front().end() && allocator->second->entity.is_defined;
}

void linked_units::spread_facts() {
  std::unordered_map<const definition*, std::vector<definition*>> users;
  for (definition* chosen : chosen_) {
    definition& each = *chosen;
    set_own_facts(each);
    for (const ir::index target : each.entity.references) {
      definition& used = *each.unit.entities.at(static_cast<std::size_t>(target));
      used.has_callers |= each.has_code() && &used != &each;
      if (used.entity.runs_on == each.entity.runs_on) users[&used].push_back(&each);
    }
  }
  for (const auto fact : {&definition::uses_cuda, &definition::registers_memory,
                          &definition::calls_indirectly, &definition::takes_code_addresses}) {
    std::vector<definition*> holders;
    std::ranges::copy_if(chosen_, std::back_inserter(holders), fact);
    const auto add_users = [&](const definition* used, auto add) {
      std::ranges::for_each(users[used], add);
    };
    for (definition* each : reachable_nodes(holders, add_users)) each->*fact = true;
  }
}

}  // namespace hstdev::audit
