#include "read/source/questions.hpp"

#include <algorithm>
#include <array>

namespace hstdev::audit {

std::set<place> classes_with_shared_addresses(const statements& all) {
  std::set<place> found;
  for (const statement& each : all) {
    if (each.scope != nullptr &&
        (each.has("no_unique_address") || each.has("__no_unique_address__"))) {
      add_lines(found, *each.scope);
    }
  }
  return found;
}

bool has_operator_new(std::string_view name, const statements& all) {
  std::set<std::string_view> classes;
  for (const statement& each : all) {
    const auto after_operator = std::ranges::search(each.words, std::array{"operator", "new"});
    if (!after_operator.empty() && each.is_in(statement::kind::opens_class)) {
      classes.insert(each.scope->name);
    }
    const auto has_it = [&](std::string_view base) { return classes.contains(base); };
    if (each.is == statement::kind::opens_class && std::ranges::any_of(each.words, has_it)) {
      classes.insert(each.name);
    }
  }
  return classes.contains(name);
}

}  // namespace hstdev::audit
