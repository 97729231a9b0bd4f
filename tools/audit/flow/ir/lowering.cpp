#include "flow/ir/lowering.hpp"

#include <set>
#include <unordered_map>

#include "flow/ir/code_lowering.hpp"
#include "flow/known/known_functions.hpp"
#include "model/names.hpp"
#include "util/codec.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

using entity_kind = ir::entity::kind;

const symbol* variable_behind(const symbol& shadow, const program& whole) {
  for (const device_pass_code& device : whole.devices) {
    const symbol* twin =
        device.code.find(shadow.registered_as.empty() ? shadow.name : shadow.registered_as);
    if (twin != nullptr && twin->reach == linkage::exported &&
        is_one_of(twin->is, {role::device_variable, role::data})) {
      return twin;
    }
  }
  return nullptr;
}

entity_kind kind_of(const symbol& given, const program& whole) {
  if (starts_with_one_of(given.name, {"_ZTV", "_ZTC"})) return entity_kind::vtable;
  const bool is_on_host = given.runs_on == side::host;
  switch (given.is) {
    case role::kernel:
      return entity_kind::kernel;
    case role::kernel_stub:
      return entity_kind::kernel_stub;
    case role::device_variable:
    case role::data:
      if (!is_on_host) return given.is_managed ? entity_kind::managed : entity_kind::data;
      if (given.is == role::device_variable || !given.registered_as.empty())
        return entity_kind::shadow;
      return variable_behind(given, whole) == nullptr ? entity_kind::data : entity_kind::declared;
    case role::function:
      return is_on_host && outermost_name(given.name).starts_with("__device_stub_")
                 ? entity_kind::launcher
                 : entity_kind::function;
    case role::builtin:
      return entity_kind::function;
    default:
      // Host stubs and missing functions are left to the checks of calls.
      return given.is == role::elsewhere && is_a(type::kind::function, given.of)
                 ? entity_kind::function
                 : entity_kind::declared;
  }
}

bool is_standard(const symbol& given) {
  const std::string_view scope = outermost_name(given.name);
  // Many projects have a namespace cuda of their own.
  if (scope == "cuda") {
    return std::ranges::none_of(given.references,
                                [](const reference& to) { return to.where.is_own(); });
  }
  if (is_one_of(scope, {"std", "thrust", "cub", "cooperative_groups", "hstdev", "Kokkos"}))
    return true;
  // The languages reserve such names for the compiler and its libraries. Without -rdc device code
  // can call nothing else that it does not define, and with it C++ has mangled names.
  if (given.body.blocks.empty() && given.runs_on == side::device && !given.name.starts_with("_Z"))
    return given.is == role::builtin || given.starts_at.file == nullptr ||
           !given.starts_at.is_own();
  return starts_with_one_of(scope, {"__", "llvm."}) && !is_static_initialiser(given.name);
}

// Under _FORTIFY_SOURCE, which Ubuntu sets with -O, the C library gives printf and the like a body
// for inlining. clang adds a suffix to its name.
bool is_inline_copy_of_c_function(const symbol& given) {
  return given.runs_on == side::host && !given.name.starts_with("_Z") &&
         given.reach == linkage::local && (!given.is_internal || given.name.ends_with(".inline"));
}

bool gives_elements(const std::string& mangled) {
  if (!contains(mangled, "6vectorI") && !contains(mangled, "12basic_stringI")) return false;
  if (!is_one_of(owner_name(mangled), {"vector", "basic_string"}) ||
      !is_one_of(unqualified_name(mangled), {"data", "c_str", "begin", "end", "cbegin", "cend",
                                             "front", "back", "at", "operator[]"})) {
    return false;
  }
  const std::string arguments = template_arguments_in_full(mangled);
  const std::string allocator = ", std::allocator<";
  const std::string element(before(before(arguments, ", std::char_traits<"), allocator));
  return element != "bool" && arguments.ends_with(allocator + element + '>');
}

ir::entity::special speciality_of(const symbol& function, bool is_of_a_library) {
  using enum ir::entity::special;
  if (function.runs_on != side::host) return no;
  if (function.name.starts_with("_GLOBAL__sub_I")) return initialises_globals;
  // All their other members are const.
  if (function.name.starts_with("_ZN6hstdev9host_viewI")) return makes_host_view;
  if (function.name.starts_with("_ZN6hstdev11device_viewI")) return makes_device_view;
  if (function.body.blocks.empty() && function.references.size() == 1) return thunk;
  return is_of_a_library && audit::gives_elements(function.name)
             ? ir::entity::special::gives_elements
             : no;
}

ir::entity::initially start_of(const symbol& variable) {
  using enum ir::entity::initially;
  if (variable.starts_zero) return zero;
  if (variable.references.empty()) return unknown;
  if (variable.runs_on == side::host) return variable.is_constant ? references : unknown;
  // A variable that the source sets to a function keeps the device's address of that.
  const type* element = innermost_element(variable.of);
  const bool holds_functions =
      is_a(type::kind::pointer, element) && is_a(type::kind::function, element->target);
  return holds_functions || variable.name.starts_with("_ZTT") ? references : unknown;
}

class unit_lowering {
 public:
  unit_lowering(const program& whole, const side_code& host, const symbol_test& is_reached,
                const symbol_test& is_allowed)
      : whole_(whole),
        host_(host),
        is_reached_(is_reached),
        is_allowed_(is_allowed),
        bodies_(whole, out_, [this](const symbol& each) { return refer_to(each); }) {}

  lowered_unit run() && {
    out_.code.counts_bytes = whole_.host_counts_bytes;
    for (const auto& [name, meaning] : host_.names()) {
      if (name != meaning->name) aliases_.emplace(meaning, name);
    }
    for (const symbol* each : all_entry_points(whole_)) {
      // nvcc's registration of the kernels leads to all of them, and does nothing with them.
      const bool is_generated = starts_with_one_of(outermost_name(each->name), {"__sti_", "__nv_"});
      const bool is_for_other_files =
          each->runs_on == side::host || (whole_.is_relocatable && each->is == role::function);
      if (is_for_other_files && !is_generated) index_of(*each);
    }
    // Each may add further symbols.
    std::vector<ir::entity>& entities = out_.code.entities;
    while (entities.size() < symbols_.size())
      entities.push_back(entity_for(*symbols_[entities.size()]));
    return std::move(out_);
  }

 private:
  ir::index index_of(const symbol& given) {
    // The architectures have their variables in common.
    const bool is_shared = given.runs_on == side::device && given.reach == linkage::exported &&
                           is_one_of(given.is, {role::device_variable, role::data});
    const symbol* first = is_shared ? variable_behind(given, whole_) : &given;
    const auto [known, is_new] = indices_.try_emplace(first, std::ssize(symbols_));
    if (is_new) symbols_.push_back(first);
    return known->second;
  }

  ir::index refer_to(const symbol& given) { return references_.emplace_back(index_of(given)); }

  ir::entity entity_for(const symbol& given) {
    ir::entity made;
    made.is = kind_of(given, whole_);
    made.runs_on = given.runs_on;
    made.is_defined = !is_one_of(given.is, {role::elsewhere, role::builtin, role::undeclared});
    made.is_constant = given.is_constant;
    made.is_standard = is_standard(given);
    if (made.is_function()) {
      describe_function(made, given);
    } else {
      describe_variable(made, given);
    }
    made.references = std::exchange(references_, {});
    add_names(made, given);
    return made;
  }

  void describe_variable(ir::entity& made, const symbol& given) {
    made.starts = start_of(given);
    if (given.runs_on == side::device) made.size = layouts_.of(given.of).size.value_or(0);
    if (contains(after(given.text, "%"), "s")) made.text = given.text;
    if (made.is == entity_kind::shadow) {
      if (const symbol* twin = variable_behind(given, whole_)) refer_to(*twin);
    } else if (!given.name.starts_with("_ZTI")) {
      // With virtual bases a vtable has further entries, which the references do not show.
      const std::string construction_table = "_ZTT" + std::string(after(given.name, "_ZTV"));
      if (made.is == entity_kind::vtable && host_.find(construction_table) != nullptr) return;
      for (const reference& to : given.references) refer_to(*to.target);
    }
  }

  void describe_function(ir::entity& made, const symbol& given) {
    made.does = speciality_of(given, made.is_standard);
    if (is_allowed_(given)) return;
    if (made.does == ir::entity::special::thunk) refer_to(*given.references.front().target);
    if (given.body.blocks.empty() || made.is == entity_kind::launcher) return;
    // The table of known functions models a stream in fewer steps than its code would take.
    if ((made.is_standard || is_inline_copy_of_c_function(given)) &&
        find_known_function(given.name, given.runs_on).row != nullptr) {
      made.is_defined = false;
      return;
    }

    const ir::code code = bodies_.lower(given, made.is_standard);
    made.encoded_code = encoded(code);
    const std::set distinct(references_.begin(), references_.end());
    references_.assign(distinct.begin(), distinct.end());
    if (made.is == entity_kind::kernel_stub) {
      references_.clear();
      for (const reference& to : given.references) refer_to(*to.target);
    }
    for (const ir::block& each : code.blocks) {
      made.calls_indirectly |= std::ranges::any_of(each.instructions, [](const auto& step) {
        return step.does == operation::call && step.operands[0].is == ir::operand::kind::variable;
      });
    }
    made.takes_code_addresses = std::ranges::any_of(given.references, [](const reference& to) {
      return to.how != use::call &&
             (to.target->is == role::function || is_vtable_or_thunk(to.target->name));
    });
    if (given.runs_on != side::host) return;
    made.is_member = std::ranges::count(code.variables, "this", &ir::variable::name) > 0;
    made.is_root = is_reached_(given) && (!made.is_standard || made.is == entity_kind::kernel_stub);
    if (made.is_member && !made.is_standard) {
      made.class_name = owner_name(given.name);
    } else if (is_one_of(outermost_name(given.name),
                         {"cudaMalloc", "cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc",
                          "cudaMallocAsync"})) {
      made.class_name = unqualified_name(template_arguments_in_full(given.name));
    }
  }

  // Each unit keeps its own copy of an inline function. An inline variable is one for all.
  void add_names(ir::entity& made, const symbol& given) const {
    using enum ir::entity::binding;
    const bool is_own_copy = made.is_function() && given.reach == linkage::local;
    if (!given.text.empty() || given.name.starts_with('"')) {
      made.names.emplace_back(ir::string_literal);
      return;
    }
    made.bound = !made.is_defined                   ? weak
                 : given.is_internal || is_own_copy ? internal
                 : given.reach == linkage::exported ? strong
                                                    : weak;
    // These names are long, and no message gives them.
    if (made.is == entity_kind::function && made.is_standard && made.bound == internal) return;
    made.names.push_back(given.name);
    const auto [first, last] = aliases_.equal_range(&given);
    for (auto each = first; each != last && made.bound != internal; ++each) {
      made.names.emplace_back(each->second);
    }
    std::sort(made.names.begin() + 1, made.names.end());
  }

  const program& whole_;
  const side_code& host_;
  const symbol_test& is_reached_;
  const symbol_test& is_allowed_;
  lowered_unit out_;
  code_lowering bodies_;
  device_layouts layouts_;
  std::vector<const symbol*> symbols_;
  std::unordered_map<const symbol*, ir::index> indices_;
  std::unordered_multimap<const symbol*, std::string_view> aliases_;
  std::vector<ir::index> references_;  // of the entity that is being lowered
};

}  // namespace

lowered_unit lower(const program& whole, const symbol_test& is_reached,
                   const symbol_test& is_allowed) {
  return whole.host ? unit_lowering(whole, *whole.host, is_reached, is_allowed).run()
                    : lowered_unit{};
}

}  // namespace hstdev::audit
