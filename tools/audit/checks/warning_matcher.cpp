#include "checks/warning_matcher.hpp"

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

enum class likeness : unsigned char { same, different, unsure };

// The words of template arguments, without those that nvcc and the demangler spell differently:
// const, volatile, inline namespaces and the suffixes of numbers.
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

using name_set = std::set<std::string_view>;

name_set classes_in(std::string_view source) {
  name_set names;
  for (const std::string_view keyword : {"struct", "class"}) {
    for (auto at = find_word(source, keyword); at != std::string_view::npos;
         at = find_word(source, keyword, at + 1)) {
      // Only a definition, and no parameter of a template.
      std::string_view head = source.substr(at + keyword.size());
      head = head.substr(0, head.find_first_of("{:;,>=("));
      const std::size_t end = at + keyword.size() + head.size();
      if (contains("{:", source.substr(end, 1))) names.insert(take_until_blank(head));
    }
  }
  return names;
}

// Whether nvcc has warned about this instance of a template. It may give a type by its typedef, and
// an enumerator by its name, so only the name of a class or a number shows a difference.
likeness likeness_of(const symbol& function, const std::set<std::vector<std::string_view>>& warned,
                     const name_set& classes) {
  const std::string arguments = template_arguments_in_full(function.name);
  const auto ours = words_of_arguments(arguments);
  if (warned.contains(ours)) return likeness::same;
  const auto differs = [&](const auto& theirs) {
    return std::ranges::any_of(theirs, [&](std::string_view word) {
      return (is_digit(word.front()) || classes.contains(word)) &&
             std::ranges::find(ours, word) == ours.end();
    });
  };
  const bool is_known_in_full = !contains(arguments, "...");
  return is_known_in_full && std::ranges::all_of(warned, differs) ? likeness::different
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
  for (const instruction& step : function.body.instructions()) {
    if (step.where.file == function.starts_at.file && step.where.line <= line) {
      start = std::max(start, step.where.line);
    }
  }
  return start;
}

bool may_hide_a_call(const symbol& function) {
  return std::ranges::any_of(function.references, [](const reference& to) {
    return to.target->is == role::builtin || to.target->is == role::virtual_function;
  });
}

// What the statement at `line` has in place of a direct call of `callee`: a virtual call or a
// built-in.
std::optional<role> disguise_of(std::string_view callee, const symbol& function, int line) {
  const int start = statement_line(function, line);
  std::optional<role> found;
  for (const reference& to : function.references) {
    if (to.where.line != start) continue;
    const role is = to.target->is;
    if (is == role::virtual_function && !found) found = is;
    if ((is != role::host_function && is != role::builtin) ||
        unqualified_name(to.target->name) != callee)
      continue;
    if (is == role::host_function) return std::nullopt;
    found = is;
  }
  return found;
}

}  // namespace

warning_matcher::warning_matcher(const std::vector<call_warning>& warnings, source_files& files) {
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    const call_warning& each = warnings[i];
    const place where = each.file.empty() ? place{} : place{files.find(each.file), each.line};
    const auto [first, last] = calls_.equal_range(where);
    auto call = std::find_if(first, last,
                             [&](const auto& known) { return known.second.callee == each.callee; });
    if (call == last) call = calls_.emplace(where, warned_call{each.callee, {}, {}});
    call->second.warnings.push_back(i);
    call->second.instances.insert(words_of_arguments(each.arguments));
  }
}

auto warning_matcher::within(const symbol& function) const
    -> std::pair<warned_calls::const_iterator, warned_calls::const_iterator> {
  return {calls_.lower_bound(function.starts_at),
          calls_.upper_bound({function.starts_at.file, function.last_line})};
}

void warning_matcher::add_calls(side_code& device, std::string_view preprocessed) const {
  std::vector<symbol*> functions;
  for (symbol& each : device) {
    if (each.starts_at.file != nullptr && may_hide_a_call(each)) functions.push_back(&each);
  }
  std::map<std::string_view, bool> is_virtual;
  name_set classes;
  const auto likeness_to = [&](const warned_call& call, const symbol& function, int line) {
    // A warning that names no callee repeats one that does.
    const auto disguise =
        call.callee.empty() ? std::nullopt : disguise_of(call.callee, function, line);
    if (disguise != role::virtual_function) return disguise ? likeness::same : likeness::different;
    const auto [known, is_new] = is_virtual.try_emplace(call.callee);
    if (is_new) known->second = is_declared_virtual(call.callee, preprocessed);
    if (!known->second) return likeness::different;
    if (classes.empty()) classes = classes_in(preprocessed);
    return likeness_of(function, call.instances, classes);
  };

  for (symbol* function : functions) {
    for (auto [next, last] = within(*function); next != last; ++next) {
      const auto& [where, call] = *next;
      const likeness found = likeness_to(call, *function, where.line);
      if (found == likeness::different) continue;
      // Trailing spaces keep these two symbols apart from each other, and from the built-in of that
      // name.
      const bool is_sure = found == likeness::same;
      symbol& callee = device[std::string(call.callee) + (is_sure ? " " : "  ")];
      callee.is = is_sure ? role::host_function : role::maybe_host_function;
      function->references.push_back({&callee, use::call, where});
    }
  }
}

void warning_matcher::mark(const std::vector<frame>& calls, std::vector<bool>& flags) const {
  if (calls.empty()) return;
  std::set<const warned_call*> in_callers;
  std::set<std::string, std::less<>> callees;
  for (const frame each : calls) {
    for (auto [next, last] = within(*each.function); next != last; ++next)
      in_callers.insert(&next->second);
    callees.insert(unqualified_name(each.target().name));
  }
  for (const auto& [where, call] : calls_) {
    // The call in a default argument or in an implicit member has no line within its function.
    if (in_callers.contains(&call) || where.file == nullptr || callees.contains(call.callee)) {
      for (const std::size_t index : call.warnings) flags[index] = true;
    }
  }
}

}  // namespace hstdev::audit
