// The objects that a trace's addresses come from.

#include "flow/tracer.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool is_table(const symbol& target) { return starts_with_one_of(target.name, {"_ZTV", "_ZTC"}); }

space space_on_device(const symbol& target) {
  if (is_table(target)) return space::device_table;
  if (target.is == role::function) return space::device_function;
  if (target.is != role::device_variable && target.is != role::data) return space::unknown;
  return target.is_managed ? space::shared : space::device;
}

space space_on_host(const symbol& target, const program& whole) {
  if (is_table(target)) return space::host_table;
  if (target.is == role::device_variable) return space::shadow;
  if (target.is == role::data) {
    if (!target.registered_as.empty()) return space::shadow;
    return variable_behind(target, whole) == nullptr ? space::host : space::unknown;
  }
  // The runtime takes a stub for its kernel, and device-call has the stand-ins.
  const bool is_function = target.is == role::function ||
                           (target.is == role::elsewhere && is_a(type::kind::function, target.of));
  return is_function ? space::host_function : space::unknown;
}

// The compilers give their temporaries a dot, or no name.
std::string_view source_name(std::string_view name) {
  if (name.ends_with(".addr")) return before(name, ".addr");
  return contains(name, ".") || name.starts_with('_') ? "" : name;
}

}  // namespace

value tracer::add_object(source from, bool is_blank) {
  if (from.where.file == nullptr && from.in != space::unknown) from.where = own_place();
  return value::address_of(memory_.objects.add({from, nullptr, is_blank}));
}

place tracer::own_place() const {
  for (const activation* each = top_; each != nullptr; each = each->caller) {
    if (each->where.is_own()) return each->where;
  }
  return top_->where;
}

value tracer::address_of(const symbol& target) {
  const auto known = globals_.find(&target);
  if (known != globals_.end()) return value::address_of(known->second);
  const space in =
      target.runs_on == side::device ? space_on_device(target) : space_on_host(target, file_.whole);
  const bool is_device_variable = in == space::device || in == space::shared;
  if (const auto twin = device_variables_.find(target.name);
      is_device_variable && twin != device_variables_.end()) {
    return value::address_of(twin->second);
  }

  const value address = add_object({in, source::kind::symbol, {}, &target}, false);
  object_at(address).is_exposed = true;
  // A constructor is often implicit, and so the line that has called it tells more.
  for (auto* each = top_;
       is_table(target) && each != nullptr && is_special_member(each->function.name);) {
    each = each->caller;
    if (each != nullptr && each->where.is_own()) object_at(address).from.where = each->where;
  }
  globals_.emplace(&target, address.object);
  if (is_device_variable) device_variables_.emplace(target.name, address.object);
  return address;
}

value tracer::address_of(std::size_t variable) {
  value& address = top_->variables[variable];
  const auto& [name, of] = top_->function.body.variables[variable];
  if (address.is_address()) return address;
  if (top_->is_on_device()) {
    address = add_object({}, true);
    object_at(address).is_choice = name.empty();
    if (variable < top_->function.body.parameter_count && top_->function.is == role::kernel) {
      address.via = name;
    }
  } else {
    address = add_object({space::host, source::kind::variable, source_name(name)}, true);
  }
  object_at(address).of = of;
  return address;
}

// The object whose member function the user has called, if the trace is in one of a standard class.
source tracer::container_in_use() {
  const activation* outermost = nullptr;
  for (auto* each = top_; each != nullptr && each->is_standard; each = each->caller)
    outermost = each;
  source elements{space::host, source::kind::other};
  if (outermost == nullptr) return elements;
  const function_body& body = outermost->function.body;
  if (body.parameter_count == 0 || body.variables.front().name != "this") return elements;

  elements.is = source::kind::elements;
  const value& self = outermost->variables.front();
  elements.name = file_.shapes.innermost_name(self.at);
  if (self.is_sharp() && self.at == spot{}) {
    const source& container = object_at(self).from;
    elements.name = container.is == source::kind::variable ? container.name : "";
    elements.named = container.named;
  }
  return elements;
}

value tracer::allocate(space in, std::string_view by) {
  // The wrapper of a lambda for both sides keeps a copy there, which no kernel uses.
  if (contains(top_->function.name, "__nv_hdl_")) return add_object({}, true);
  source from = container_in_use();
  if (in != space::host || from.is != source::kind::elements)
    from = {in, source::kind::allocation, by};
  return add_object(from, by != "realloc" && by != "strdup");
}

value tracer::elements_by_type() {
  if (doubts_elements_ || file_.replaces_new()) return {};
  source from = container_in_use();
  from.is = source::kind::elements;
  from.is_told_by_type = true;
  value address = add_object(from, false);
  address.is_blurred = address.may_be_null = true;
  return address;
}

// The files say what a constant refers to, and not in which of its members.
value tracer::initial_value(const symbol& constant) {
  const bool is_constant =
      constant.runs_on == side::host ? constant.is_constant : constant.name.starts_with("_ZTT");
  if (!is_constant || is_table(constant) || constant.references.empty()) return {};
  value any = value::of_number(0);
  for (const reference& to : constant.references) any = memory_.joined(any, address_of(*to.target));
  if (!any.is_address()) return {};
  memory_.lose(any);
  any.fills = any.is_blurred = true;
  return any;
}

void tracer::note_class(const value& address, const type* of) {
  if (!address.is_address() || !is_a(type::kind::pointer, of) || top_->is_on_device()) return;
  const space in = object_at(address).from.in;
  if ((in == space::shared || in == space::device) && is_a(type::kind::record, of->target)) {
    file_.learnt.reachable_classes.emplace(of->target->name);
  }
}

}  // namespace hstdev::audit
