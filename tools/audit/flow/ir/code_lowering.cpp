#include "flow/ir/code_lowering.hpp"

#include "flow/ir/size_finder.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool is_base_name(std::string_view name) {
  return name.empty() || (starts_with_one_of(name, {"__b_", "__v_", "__n_"}) &&
                          !name.ends_with(vtable_pointer_name));
}

// The class that `step` selects a member of, if a variable's declaration tells it.
const type* declared_class(const instruction& step, const function_body& body) {
  const operand object = step.operands.front();
  if (object.is == operand::kind::variable_address) return body.variables[object.index()].of;
  const type* pointer =
      object.is == operand::kind::variable ? body.variables[object.index()].of : nullptr;
  return is_a(type::kind::pointer, pointer) ? pointer->target : nullptr;
}

// The compilers give their temporaries a dot, or no name.
std::string_view source_name(std::string_view name) {
  if (name.ends_with(".addr")) return before(name, ".addr");
  return contains(name, ".") || name.starts_with('_') ? "" : name;
}

ir::variable lower_variable(const variable& given, bool has_name) {
  ir::variable lowered;
  if (has_name) lowered.name = source_name(given.name);
  if (is_a(type::kind::record, given.of)) lowered.is = ir::variable::kind::record;
  if (!is_a(type::kind::pointer, given.of)) return lowered;
  lowered.is = given.of->is_reference ? ir::variable::kind::reference : ir::variable::kind::pointer;
  if (is_a(type::kind::record, given.of->target)) lowered.class_name = given.of->target->name;
  return lowered;
}

// Device code has a pointer in its place.
bool takes_reference(const symbol& kernel, std::size_t parameter) {
  const std::string signature = full_name(kernel.name);
  std::string_view list;
  for (std::string_view rest = signature; !rest.empty(); take(rest, group_size(rest))) {
    if (rest.starts_with('(')) list = rest.substr(1, group_size(rest) - 2);
  }
  const std::vector<std::string_view> parameters = split_at_commas(list);
  return parameter < parameters.size() && parameters[parameter].ends_with('&');
}

// Turns `c ? a : b` of two variables into one instruction, so that the analysis sees when only the
// thread's index decides.
void merge_choices(ir::code& function) {
  for (ir::block& head : function.blocks) {
    if (head.edges.size() != 2 || head.edges[1].taken != edge::kind::otherwise ||
        head.edges[0].taken != edge::kind::in_range || head.edges[0].low != 0 ||
        head.edges[0].high != 0) {
      continue;
    }
    const ir::block& if_false = function.blocks[head.edges[0].to];
    const ir::block& if_true = function.blocks[head.edges[1].to];
    const auto only_copies = [](const ir::block& arm) {
      return arm.edges.size() == 1 && arm.instructions.size() == 1 &&
             arm.instructions[0].does == operation::copy &&
             arm.instructions[0].operands[0].is == ir::operand::kind::variable;
    };
    if (!only_copies(if_false) || !only_copies(if_true) ||
        if_false.edges[0].to != if_true.edges[0].to ||
        if_false.instructions[0].result != if_true.instructions[0].result) {
      continue;
    }
    ir::instruction choice = if_true.instructions[0];
    choice.does = operation::choose;
    choice.operands = {std::exchange(head.selector, {}), choice.operands[0],
                       if_false.instructions[0].operands[0]};
    head.instructions.push_back(std::move(choice));
    head.edges = if_true.edges;
  }
}

}  // namespace

code_lowering::code_lowering(const program& whole, lowered_unit& out, entity_finder entity_of)
    : out_(out), entity_of_(std::move(entity_of)), counts_bytes_(whole.host_counts_bytes) {
  if (!whole.host || counts_bytes_) return;
  for (const symbol& function : *whole.host) {
    for (const instruction& step : function.body.instructions()) {
      const type* record =
          step.does == operation::member ? declared_class(step, function.body) : nullptr;
      if (record != nullptr && record->is_union) union_members_.insert(step.number);
    }
  }
}

ir::code code_lowering::lower(const symbol& function, bool is_standard) {
  const function_body& body = function.body;
  ir::code lowered{std::vector<ir::variable>(body.variables.size()), body.parameter_count, {}, {}};
  const std::vector<bool> is_address_taken = body.addresses_taken();
  const size_finder sizes(body);
  ir::position last;
  for (const block& each : body.blocks) {
    ir::block& added = lowered.blocks.emplace_back(ir::block{{}, lower(each.selector), each.edges});
    for (const instruction& step : each.instructions) {
      ir::instruction& next = added.instructions.emplace_back(lower(step, function, is_standard));
      if (is_comparison(step.does)) next.detail = sizes.is_tested_by(step) ? 1 : 0;
      if (step.where.file != nullptr) last = lower(step.where);
      // Only these instructions need a line, as no message shows the others.
      if (is_one_of(step.does, {operation::call, operation::load, operation::store}) ||
          (step.result.is == operand::kind::variable && is_address_taken[step.result.index()]) ||
          std::ranges::any_of(step.operands, [](operand given) {
            return given.is >= operand::kind::variable_address;
          })) {
        next.where = last;
      }
    }
  }

  const bool is_on_host = function.runs_on == side::host;
  for (std::size_t i = 0; i < body.variables.size() && is_on_host && !is_standard; ++i) {
    lowered.variables[i] = lower_variable(body.variables[i], is_address_taken[i]);
  }
  for (std::size_t i = 0; i < body.parameter_count; ++i) {
    const auto& [name, of] = body.variables[i];
    if (name == "this") lowered.variables[i].name = name;
    if (function.is != role::kernel) continue;
    lowered.variables[i] = {
        lower_variable({name, of}, false).is, std::string(name), {}, size_of(of)};
    if (is_a(type::kind::pointer, of) && is_a(type::kind::record, of->target) &&
        takes_reference(function, i)) {
      lowered.variables[i].is = ir::variable::kind::reference;
      lowered.variables[i].class_name = unqualified_name(std::string(of->target->name));
    }
    add_slots(lowered, function, {static_cast<ir::index>(i), {}}, of);
  }
  if (!is_on_host) merge_choices(lowered);
  return lowered;
}

ir::instruction code_lowering::lower(const instruction& step, const symbol& function,
                                     bool is_standard) {
  const bool has_result = step.result.is == operand::kind::variable;
  ir::instruction lowered{
      step.does, has_result ? static_cast<ir::index>(step.result.value) : ir::none, {}};
  for (const operand each : step.operands) lowered.operands.push_back(lower(each));

  const bool is_on_host = function.runs_on == side::host;
  if (step.does == operation::member && is_on_host && counts_bytes_) {
    lowered.does = operation::offset;
    lowered.operands.push_back({ir::operand::kind::number, step.number});
  } else if (step.does == operation::member) {
    lowered.detail =
        add(is_on_host ? host_field(step, function.body) : device_field(step, is_standard));
  } else if (step.does == operation::element) {
    lowered.detail = is_on_host ? step.number : layouts_.of(step.of).size.value_or(0);
    if (!is_on_host && lowered.detail == 1) lowered.does = operation::offset;
  } else if (step.does == operation::load || step.does == operation::store) {
    const bool has_size = step.number == unknown_size || (counts_bytes_ && step.number > 0);
    lowered.detail = has_size ? step.number : size_of(step.of);
  }
  return lowered;
}

ir::operand code_lowering::lower(operand given) const {
  return {given.is,
          given.is == operand::kind::symbol_address ? entity_of_(*given.target) : given.value};
}

ir::position code_lowering::lower(place where) {
  if (where.file->from == origin::standard) return {};
  const auto [known, is_new] = files_.try_emplace(where.file, std::ssize(out_.code.files));
  if (is_new) out_.code.files.push_back(*where.file);
  return {known->second, where.line};
}

// With GCC, each value counts as one element.
std::int64_t code_lowering::size_of(const type* of) {
  return counts_bytes_ ? layouts_.of(of).size.value_or(pointer_size) : 1;
}

ir::index code_lowering::add(ir::field wanted) {
  const auto [known, is_new] = fields_.try_emplace(wanted, std::ssize(out_.code.fields));
  if (is_new) out_.code.fields.push_back(std::move(wanted));
  return known->second;
}

ir::field code_lowering::host_field(const instruction& step, const function_body& body) const {
  ir::field found;
  if (step.member_name.empty() || union_members_.contains(step.number)) {
    found.is = ir::field::kind::transparent;
    return found;
  }
  found.name = step.member_name;
  found.identity = step.number;
  // Any other variable may give the class by a typedef.
  const type* record = declared_class(step, body);
  if (record != nullptr && body.variables[step.operands.front().index()].name == "this") {
    found.owner = record->name;
  }
  return found;
}

ir::field code_lowering::device_field(const type& record, const member& wanted, bool is_standard) {
  const auto position = static_cast<std::size_t>(&wanted - record.members.data());
  const std::vector<std::int64_t>& offsets = layouts_.of(&record).bit_offsets;
  const bool is_base = is_base_name(wanted.name);
  const bool is_vtable_pointer = wanted.name.ends_with(vtable_pointer_name);

  ir::field found;
  if (is_closure(&record) && is_captured_this(wanted)) {
    found.label = "this";
    found.closure = record.name;
  } else if (!is_standard && !is_base && !is_vtable_pointer) {
    found.label = wanted.name;
  }
  if (counts_bytes_) {
    if (position < offsets.size()) found.offset = offsets[position] / bits_in_byte;
    if (position >= offsets.size() || wanted.width) found.is = ir::field::kind::unplaced;
  } else if (is_base) {
    found.is = ir::field::kind::transparent;
  } else {
    // The host has a wrapper in place of an extended lambda, which numbers the captures.
    found.name = is_closure(&record)
                     ? 'f' + std::to_string(position + 1)
                     : std::string(is_vtable_pointer ? vtable_pointer_name : wanted.name);
    // GCC's numbers are positive.
    found.identity =
        record_numbers_.try_emplace(&record, -1 - std::ssize(record_numbers_)).first->second;
    // The host's code names the member of a union only sometimes, so such a member adds nothing to
    // a path.
    if (record.is_union) found.is = ir::field::kind::unplaced;
  }
  return found;
}

ir::field code_lowering::device_field(const instruction& step, bool is_standard) {
  if (step.of != nullptr) {
    const auto wanted = std::ranges::find(step.of->members, step.member_name, &member::name);
    if (wanted != step.of->members.end()) return device_field(*step.of, *wanted, is_standard);
  }
  // It is in an unnamed member, or in one of the toolkit's structs, which the file leaves out.
  ir::field found;
  found.name = step.member_name;
  if (counts_bytes_) found.is = ir::field::kind::unplaced;
  return found;
}

void code_lowering::add_slots(ir::code& out, const symbol& kernel, ir::slot at, const type* of) {
  if (is_a(type::kind::pointer, of)) {
    at.pointee = static_cast<ir::index>(out_.pointees.size());
    out_.pointees.emplace_back(&kernel, of->target);
    out.slots.push_back(std::move(at));
  } else if (is_a(type::kind::array, of)) {
    ir::field element;
    element.is = ir::field::kind::any_element;
    element.offset = size_of(of->target);
    at.fields.push_back(add(element));
    add_slots(out, kernel, at, of->target);
  } else if (is_a(type::kind::record, of)) {
    at.is_in_union |= of->is_union;
    for (const member& each : of->members) {
      const type* element = innermost_element(each.of);
      if (!is_a(type::kind::pointer, element) && !is_a(type::kind::record, element)) continue;
      ir::slot inner = at;
      inner.fields.push_back(add(device_field(*of, each, true)));
      inner.is_vtable_pointer = !at.is_in_union && each.name.ends_with(vtable_pointer_name);
      add_slots(out, kernel, std::move(inner), each.of);
    }
  }
}

}  // namespace hstdev::audit
