#include "checks/witness.hpp"

#include <set>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

enum class likeness : unsigned char { same, different, unsure };

// Without what the two compilers' spellings do not share: cv, inline namespaces and suffixes.
std::vector<std::string_view> words_of_arguments(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const auto size = std::ranges::find_if_not(text, is_word_character) - text.begin();
    std::string_view word = take(text, std::max<std::size_t>(static_cast<std::size_t>(size), 1));
    if (is_digit(word.front())) word = word.substr(0, word.find_first_not_of("0123456789"));
    const bool is_parameter = text.starts_with('=');
    if ((size > 0 || word == "*") && !is_parameter && !word.starts_with("__") &&
        !is_one_of(word, {"const", "volatile"})) {
      words.push_back(word);
    }
  }
  return words;
}

// Whether `warning` is about the instance of a template with these arguments. nvcc may give a type
// by its typedef, and an enumerator by its name, so only two names that each lacks show a
// difference.
likeness likeness_of(std::string_view arguments, const call_warning& warning) {
  const auto ours = words_of_arguments(arguments);
  const auto theirs = words_of_arguments(warning.arguments);
  if (ours == theirs) return likeness::same;
  const auto has_own_word = [](const auto& first, const auto& second) {
    return std::ranges::any_of(first, [&](std::string_view word) {
      return std::ranges::find(second, word) == second.end();
    });
  };
  return ours.size() == theirs.size() && has_own_word(ours, theirs) && has_own_word(theirs, ours)
             ? likeness::different
             : likeness::unsure;
}

bool is_declared_virtual(std::string_view name, std::string_view source) {
  return any_declaration_of(name, source, [](std::string_view declaration) {
    return contains_word(declaration, "virtual") || contains_word(declaration, "override") ||
           contains_word(declaration, "final");
  });
}

// Device code has one line for a whole statement, where a warning has that of the call.
int statement_line(const symbol& function, int line) {
  int start = 0;
  for (const block& each : function.body.blocks) {
    for (const instruction& step : each.instructions) {
      if (step.where.file == function.starts_at.file && step.where.line <= line) {
        start = std::max(start, step.where.line);
      }
    }
  }
  return start;
}

bool may_hide_a_call(const symbol& function) {
  return std::ranges::any_of(function.references, [](const reference& to) {
    return to.target->is == role::builtin || to.target->is == role::virtual_function;
  });
}

}  // namespace

witness::witness(const std::vector<call_warning>& warnings, source_files& files)
    : warnings_(warnings) {
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    const call_warning& each = warnings[i];
    by_place_.emplace(each.file.empty() ? place{} : place{files.find(each.file), each.line}, i);
  }
}

std::vector<std::size_t> witness::warnings_within(const symbol& function) const {
  const auto first = by_place_.lower_bound(function.starts_at);
  const auto last = by_place_.upper_bound({function.starts_at.file, function.last_line});
  const std::string arguments = first == last ? "" : template_arguments_in_full(function.name);
  std::vector<std::size_t> found;
  for (auto each = first; each != last; ++each) {
    const call_warning& warning = warnings_[each->second];
    if (warning.arguments.empty() || likeness_of(arguments, warning) != likeness::different) {
      found.push_back(each->second);
    }
  }
  return found;
}

void witness::add_calls(side_code& device, std::string_view preprocessed) const {
  std::vector<symbol*> functions;
  for (symbol& each : device) {
    if (each.starts_at.file != nullptr && may_hide_a_call(each)) functions.push_back(&each);
  }
  for (symbol* function : functions) {
    for (const std::size_t index : warnings_within(*function)) {
      add_call(*function, warnings_[index], device, preprocessed);
    }
  }
}

void witness::add_call(symbol& function, const call_warning& warning, side_code& device,
                       std::string_view preprocessed) const {
  const int line = statement_line(function, warning.line);
  const auto is_there = [&](role callee) {
    return std::ranges::any_of(function.references, [&](const reference& to) {
      return to.where.line == line && to.target->is == callee &&
             (callee == role::virtual_function ||
              unqualified_name(to.target->name) == warning.callee);
    });
  };
  // A warning that names no callee repeats one that does.
  if (warning.callee.empty() || is_there(role::host_function)) return;
  const bool is_builtin = is_there(role::builtin);
  if (!is_builtin &&
      (!is_there(role::virtual_function) || !is_declared_virtual(warning.callee, preprocessed))) {
    return;
  }

  const bool is_sure = is_builtin || likeness_of(template_arguments_in_full(function.name),
                                                 warning) == likeness::same;
  // The space keeps it apart from the built-in.
  symbol& callee = device[is_sure ? warning.callee + ' ' : "a doubtful callee"];
  callee.is = is_sure ? role::host_function : role::doubtful;
  function.references.push_back({&callee, use::call, {function.starts_at.file, warning.line}});
}

void witness::mark(const std::vector<frame>& calls, std::vector<bool>& flags) const {
  std::set<const symbol*> functions;
  std::set<std::string> callees;
  for (const frame call : calls) {
    functions.insert(call.function);
    callees.insert(unqualified_name(call.target().name));
  }
  for (const symbol* function : functions) {
    for (const std::size_t index : warnings_within(*function)) flags[index] = true;
  }
  // The call in a default argument or in an implicit member has no line within its function.
  for (std::size_t i = 0; i < warnings_.size() && !calls.empty(); ++i) {
    if (warnings_[i].file.empty() || callees.contains(warnings_[i].callee)) flags[i] = true;
  }
}

}  // namespace hstdev::audit
