// What each instruction does to a trace.

#include <algorithm>

#include "flow/tracer.hpp"
#include "model/constants.hpp"

namespace hstdev::audit {
namespace {

constexpr value varying{value::kind::varying};

bool is_code(space in) { return in >= space::host_function; }

bool is_wrong_on(side used_on, space in, const object& target, std::string_view via) {
  if (used_on == side::host) {
    return in == space::device || in == space::device_function || in == space::device_table ||
           (in == space::shadow && !target.from.named->is_constant);
  }
  return in == space::host || in == space::shadow || in == space::host_function ||
         in == space::host_table || (target.from.is == source::kind::self && via == "this");
}

std::string_view name_in_source(const instruction& step) {
  if (!is_closure(step.of)) return step.member_name;
  const auto capture = std::ranges::find(step.of->members, step.member_name, &member::name);
  return capture != step.of->members.end() && is_captured_this(*capture) ? "this"
                                                                         : step.member_name;
}

}  // namespace

bool tracer::execute(const instruction& step) {
  std::vector<value> given;
  given.reserve(step.operands.size());
  for (const operand each : step.operands) given.push_back(read(each));

  const std::optional<value> result = step.does == operation::call
                                          ? call(given.front(), arguments(given).subspan(1))
                                          : evaluate(step, given);
  if (result && step.result.is == operand::kind::variable) assign(step.result.index(), *result);
  return result.has_value();
}

value tracer::evaluate(const instruction& step, arguments given) {
  const value first = argument_at(given, 0);
  const value second = argument_at(given, 1);
  switch (step.does) {
    case operation::copy:
      return first;
    case operation::convert:
      return first.is_number() && (first.number < 0 || first.number > largest_in_any_type) ? value{}
                                                                                           : first;
    case operation::member:
    case operation::element:
    case operation::offset:
      return move_address(step, given);
    case operation::load: {
      check_use(first, misuse::kind::read);
      value held = load(first, file_.shapes.size_of(step));
      if (is_a(type::kind::pointer, step.of)) held = memory_.without_members(held);
      if (held.is_address() && held.via.empty() && top_->is_on_device() &&
          !is_a(type::kind::record, step.of)) {
        held.via = first.member.empty() ? first.via : first.member;
      }
      return held;
    }
    case operation::store:
      check_use(first, misuse::kind::write);
      store(first, file_.shapes.size_of(step), second,
            step.number == unknown_size ? storing::overlays : storing::replaces);
      return {};
    case operation::choose:
      return first.is_number() ? argument_at(given, first.is_zero() ? 2 : 1)
                               : memory_.joined(second, argument_at(given, 2));
    case operation::mask: {
      if (!first.is_address() || second.is_address()) return compute(given);
      // It is aligned, or has lost a tag.
      memory_.lose(first);
      value aligned = first;
      aligned.is_blurred = aligned.may_be_null = true;
      return aligned;
    }
    case operation::negate:
      return first.number > 1 ? value{} : compare(operation::equal, first, value::of_number(0));
    default:
      return is_comparison(step.does) ? compare(step.does, first, second) : compute(given);
  }
}

value tracer::read(operand given) {
  switch (given.is) {
    case operand::kind::thread_index:
      return varying;
    case operand::kind::number:
      return value::of_number(given.value);
    case operand::kind::symbol_address:
      return address_of(*given.target);
    case operand::kind::variable_address:
      return address_of(given.index());
    case operand::kind::variable:
      return top_->plan.is_in_memory[given.index()]
                 ? load(address_of(given.index()), area::to_the_end)
                 : top_->variables[given.index()];
    default:
      return {};
  }
}

void tracer::assign(std::size_t variable, const value& given) {
  note_class(given, top_->function.body.variables[variable].of);
  if (!top_->plan.is_in_memory[variable]) {
    top_->variables[variable] = given;
    return;
  }
  const value address = address_of(variable);
  // Of a struct that is not known, only the first bytes would get a cell.
  if (file_.shapes.counts_bytes() && given.is != value::kind::bundle &&
      is_a(type::kind::record, object_at(address).of)) {
    object_at(address).is_blank = false;
  }
  memory_.store(address, area::to_the_end, given, storing::replaces);
}

value tracer::compare(operation how, const value& a, const value& b) {
  if (a.is == value::kind::varying || b.is == value::kind::varying) return varying;
  if (a.is_number() && b.is_number() && a.number >= 0 && b.number >= 0) {
    return value::of_number(holds(how, a.number, b.number) ? 1 : 0);
  }
  if (how != operation::equal && how != operation::unequal) return {};
  const auto answer = [&](bool are_equal) {
    return value::of_number(are_equal == (how == operation::equal) ? 1 : 0);
  };
  const auto exists = [](const value& each) { return each.is_address() && !each.may_be_null; };
  if ((exists(a) && b.is_zero()) || (a.is_zero() && exists(b))) return answer(false);

  const auto is_exact = [&](const value& each) {
    return exists(each) && each.is_sharp() && each.at.is_exact();
  };
  if (!is_exact(a) || !is_exact(b)) return {};
  if (a.object == b.object)
    return a.at == b.at && !a.is_base && !b.is_base ? answer(true) : value{};
  return object_at(a).is_exposed || object_at(b).is_exposed ? value{} : answer(false);
}

value tracer::compute(arguments given) {
  const auto addresses = std::ranges::count_if(given, &value::is_address);
  for (value each : given) {
    // This is how nvcc writes a constant object with virtual functions.
    if (space_of(each) == space::device_table) {
      each.fills = each.may_be_null = true;
      return each;
    }
    // The distance between two addresses leads to neither.
    if (addresses != 2 || given.size() != 2) memory_.lose(each);
  }
  return std::ranges::count(given, value::kind::varying, &value::is) > 0 ? varying : value{};
}

// An unknown address gets its spot too, which tells what a store through it can change.
value tracer::move_address(const instruction& step, arguments given) {
  value address = argument_at(given, 0);
  const value distance = argument_at(given, 1);
  if (!address.is_address()) {
    memory_.lose(distance);
    const bool varies = address.is == value::kind::varying || distance.is == value::kind::varying;
    address = {varies ? value::kind::varying : value::kind::unknown};
  }
  const side by = top_->function.runs_on;
  const auto at = step.does == operation::member
                      ? file_.shapes.member_of(address.at, step, by)
                      : file_.shapes.element_of(
                            address.at, step, by,
                            distance.is_number() ? std::optional(distance.number) : std::nullopt);
  if (at) {
    address.at = *at;
  } else if (address.is_address()) {
    memory_.lose(address);
    address.is_blurred = true;
  }
  if (step.does != operation::member || !address.is_address()) return address;

  address.is_base = !file_.shapes.counts_bytes() && selects_base(step);
  if (by == side::device && !top_->is_standard && !selects_base(step) &&
      step.member_name != table_pointer) {
    address.member = name_in_source(step);
  }
  return address;
}

value tracer::load(const value& pointer, std::int64_t size) {
  const symbol* named = pointer.is_address() ? object_at(pointer).from.named : nullptr;
  value held = named != nullptr && named->is == role::data && pointer.is_sharp()
                   ? initial_value(*named)
                   : value{};
  if (held == value{}) held = memory_.load(pointer, size);
  if (held.is != value::kind::unknown && held.is != value::kind::unset) return held;
  if (top_->gives_elements && size != area::to_the_end) return elements_by_type();
  const bool varies = pointer.is == value::kind::varying || !pointer.at.is_exact();
  return top_->is_on_device() && varies ? varying : value{};
}

void tracer::store(const value& pointer, std::int64_t size, const value& stored, storing how) {
  // Other threads run too, and not all of them come here.
  const bool is_shared =
      top_->is_on_device() && pointer.is_address() && object_at(pointer).from.in != space::unknown;
  if (pointer.is_address() && is_code(object_at(pointer).from.in)) return;
  memory_.store(pointer, size, stored, is_shared ? storing::may_replace : how);
}

void tracer::check_use(const value& pointer, misuse::kind how) {
  if (pointer.is_address() &&
      is_wrong_on(top_->function.runs_on, space_of(pointer), object_at(pointer), pointer.via)) {
    report(how, pointer, top_->is_on_device() ? pointer.via : "");
  }
}

void tracer::report(misuse::kind how, const value& pointer, std::string_view via) {
  top_->misuses.emplace_back(top_->block, misuse{how,
                                                 object_at(pointer).from,
                                                 pointer.object,
                                                 {{&top_->function, top_->where}},
                                                 top_->is_on_device() ? top_->kernel : nullptr,
                                                 via});
}

}  // namespace hstdev::audit
