#include "model/instances.hpp"

#include <vector>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// The innermost `name<...>` that `position` is in.
std::string list_around(std::string_view name, std::size_t position) {
  std::vector<std::size_t> starts;
  std::size_t previous = 0;
  std::size_t depth = 0;
  for (std::string_view rest = name; !rest.empty();) {
    const std::size_t here = name.size() - rest.size();
    if (here >= position && depth == 0) depth = starts.size();
    if (here >= position && depth == 0) break;
    const std::string_view piece = take_piece(rest);
    if (piece == "<") starts.push_back(previous);
    if (piece == ">" && starts.size() == depth && depth > 0) {
      return std::string(name.substr(starts.back(), here + 1 - starts.back()));
    }
    if (piece == ">" && !starts.empty()) starts.pop_back();
    previous = here;
  }
  return {};
}

// Those of `name<A, B>`.
std::vector<std::string> arguments_in(std::string_view list) {
  std::vector<std::string> arguments{""};
  int depth = 0;
  for (list = after(list, "<"); list.size() > 1;) {
    const std::string_view piece = take_piece(list);
    if (is_one_of(piece, {"<", "(", "{"})) ++depth;
    if (is_one_of(piece, {">", ")", "}"})) --depth;
    if (depth == 0 && piece == "," && skip(list, " ")) {
      arguments.emplace_back();
    } else {
      arguments.back() += piece;
    }
  }
  return arguments;
}

// All the numbers among the template arguments, for a name that the demangler refuses.
std::vector<std::string> numbers_in(std::string_view mangled) {
  std::vector<std::string> numbers;
  while (!(mangled = after(mangled, "L")).empty()) {
    const std::string_view digits = before(mangled.substr(1), "E");
    if (contains("bijlm", mangled.substr(0, 1)) && number_in(digits)) numbers.emplace_back(digits);
  }
  return numbers;
}

// The short name or, if that hides `list`, one that shows little else.
std::string name_showing(const std::string& mangled, const std::string& list) {
  std::string name = short_name(mangled);
  if (contains(name, list) || list.starts_with(unqualified_name(mangled) + '<')) return name;
  return bare_name(mangled) + "<... " + shortened_type(list) + " ...>";
}

}  // namespace

argument_difference difference_of(const std::string& first, const std::string& second) {
  const std::string a = full_name(first);
  const std::string b = full_name(second);
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const std::string list_a = list_around(a, at);
  const std::string list_b = list_around(b, at);
  const auto arguments_a = a == b ? numbers_in(first) : arguments_in(list_a);
  const auto arguments_b = a == b ? numbers_in(second) : arguments_in(list_b);

  argument_difference found{
      {name_showing(first, list_a), {}}, {name_showing(second, list_b), {}}, at, true};
  for (std::size_t i = 0; i < std::min(arguments_a.size(), arguments_b.size()); ++i) {
    if (arguments_a[i] == arguments_b[i]) continue;
    const char* comma = found.first.arguments.empty() ? "" : ", ";
    found.first.arguments += comma + shortened_type(arguments_a[i]);
    found.second.arguments += comma + shortened_type(arguments_b[i]);
    found.is_in_numbers &= !arguments_a[i].empty() && is_digit(arguments_a[i].front());
  }
  found.is_in_numbers &= !found.first.arguments.empty();
  return found;
}

}  // namespace hstdev::audit
