#include "read/device/undeclared.hpp"

#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Each with the number of its arguments.
std::unordered_map<const symbol*, std::size_t> undeclared_callees(const side_code& device) {
  std::unordered_map<const symbol*, std::size_t> callees;
  for (const symbol& function : device) {
    for (const instruction& step : function.body.instructions()) {
      const symbol* callee = step.callee();
      if (callee != nullptr && callee->is == role::undeclared)
        callees[callee] = step.operands.size() - 1;
    }
  }
  return callees;
}

constexpr std::string_view toolkit_mark = "((device_builtin))";

// nvcc calls some of the toolkit's functions of its own accord, as fdividef for a fast division.
bool is_declared_by_toolkit(std::string_view name, std::string_view preprocessed) {
  return any_declaration_of(name, preprocessed, [](std::string_view declaration) {
    return contains(declaration, toolkit_mark);
  });
}

// Device code does not define the toolkit's own enumerations either.
bool is_enumerator_of_toolkit(std::string_view name, std::string_view preprocessed) {
  return any_declaration_of(name, preprocessed, [&](std::string_view list) {
    auto head = preprocessed.substr(0, static_cast<std::size_t>(list.data() - preprocessed.data()));
    if (!head.ends_with('{')) return false;
    head.remove_suffix(1);
    take(head, head.find_last_of(";{}") + 1);
    return contains_word(head, "enum") && contains(head, toolkit_mark);
  });
}

// The built-in that a call of `name` has to be, or nothing if that is the toolkit's. nvcc
// takes the prefix off most built-ins, so the source must tell `__builtin_ffs` from C's `ffs`.
std::optional<std::string> builtin_for(const std::string& name, std::string_view preprocessed) {
  if (std::string spelled = "__builtin_" + name; contains_word(preprocessed, spelled))
    return spelled;
  return is_declared_by_toolkit(name, preprocessed) ? std::nullopt : std::optional(name);
}

bool is_c_name(const symbol& callee) {
  return !callee.name.starts_with("_Z") && callee.name != throw_expression;
}

// Of a name that is never called.
role role_of_mention(const symbol& named, std::string_view preprocessed) {
  if (!is_c_name(named))
    return has_parameters(named.name) ? role::host_function : role::host_variable;
  if (is_enumerator_of_toolkit(named.name, preprocessed)) return role::builtin;
  // As in `f(int)` or `(f)(int)`.
  std::string_view rest = preprocessed;
  take(rest, find_word(rest, named.name));
  take(rest, named.name.size());
  take(rest, rest.find_first_not_of(") "));
  return rest.starts_with('(') ? role::host_function : role::host_variable;
}

}  // namespace

void resolve_undeclared(side_code& device, std::string_view preprocessed,
                        const device_compiler& compile) {
  const auto callees = undeclared_callees(device);
  std::vector<std::pair<symbol*, std::string>> open;
  std::map<std::string, std::size_t> to_ask;
  for (symbol& each : device) {
    if (each.is != role::undeclared) continue;
    if (!callees.contains(&each)) {
      each.is = role_of_mention(each, preprocessed);
    } else if (!is_c_name(each)) {
      each.is = role::host_function;
    } else if (const auto builtin = builtin_for(each.name, preprocessed)) {
      open.emplace_back(&each, *builtin);
      to_ask.emplace(*builtin, callees.at(&each));
    } else {
      each.is = role::builtin;
    }
  }

  const std::set<std::string> builtins = builtins_among(to_ask, compile);
  for (const auto& [callee, name] : open) {
    callee->is = builtins.contains(name) ? role::builtin : role::host_function;
  }
}

}  // namespace hstdev::audit
