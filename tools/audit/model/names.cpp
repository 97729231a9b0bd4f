#include "model/names.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::size_t longest_name = 90;
constexpr std::size_t longest_mangled_name = 1024;  // that the demangler takes
constexpr int every_level = std::numeric_limits<int>::max();

std::optional<std::string> try_to_demangle(const std::string& mangled) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? std::optional<std::string>(name.get()) : std::nullopt;
}

// The demangler refuses names of more than a thousand characters, as Thrust's often are, and some
// expressions. The qualified name still stands at the front, up to the first template arguments.
std::string leading_parts(std::string_view mangled) {
  std::string_view rest = mangled.substr(2);
  const bool is_nested = rest.starts_with('N');
  take(rest, rest.find_first_not_of("NLKVRO"));
  for (bool goes_on = true; goes_on && !rest.empty() && !contains("IE", rest.substr(0, 1));) {
    goes_on = is_nested || rest.starts_with("St");
    // An identifier follows its length. An operator and an abbreviation have two letters.
    const auto size = number_in(take(rest, rest.find_first_not_of("0123456789")));
    take(rest, static_cast<std::size_t>(size.value_or(2)));
  }
  const std::string front(mangled.substr(0, mangled.size() - rest.size()));
  const auto name = try_to_demangle(front + (is_nested ? "Ev" : "v"));
  if (!name) return std::string(mangled.substr(0, longest_name / 2)) + "(...)";
  std::string shown = name->substr(0, name->rfind("()"));
  if (shown.ends_with('<')) shown += ' ';
  return shown + (rest.starts_with('I') ? "<...>" : "") + "(...)";
}

std::string demangle_with_tags(std::string mangled) {
  // Under -rdc nvcc puts a prefix before the name of a static kernel.
  if (mangled.starts_with("__nv_static_") && contains(mangled, "__Z")) {
    mangled.erase(0, mangled.rfind("__Z") + 1);
  }
  if (!mangled.starts_with("_Z")) return std::string(trim(mangled));
  if (auto name = try_to_demangle(mangled)) return std::string(before(*name, " requires "));
  // Newer compilers end the template arguments with a constraint, which older demanglers refuse.
  for (auto at = mangled.find('Q'); at < longest_mangled_name; at = mangled.find('Q', at + 1)) {
    const auto name = try_to_demangle(mangled.substr(0, at) + (mangled[2] == 'N' ? "EEvv" : "Evv"));
    if (name && name->starts_with("void ")) return name->substr(0, name->rfind("()")) + "(...)";
  }
  return leading_parts(mangled);
}

// Without the likes of [abi:cxx11], which the source does not spell.
std::string demangle(const std::string& mangled) {
  std::string name = demangle_with_tags(mangled);
  for (auto tag = name.find("[abi:"); tag != std::string::npos; tag = name.find("[abi:", tag)) {
    name.erase(tag, before(std::string_view(name).substr(tag), "]").size() + 1);
  }
  return name;
}

bool is_abi_namespace(std::string_view word) {
  return word == "__cxx11" || word.starts_with("_INTERNAL_") ||
         (word.starts_with("__") && word.size() == 3 && is_digit(word[2])) ||
         ((contains(word, "_SM_") || word.ends_with("_NS")) &&
          starts_with_one_of(word, {"THRUST_", "CUB_"})) ||
         word.starts_with("_V_");
}

struct parts {
  std::string name;
  std::string parameters;  // and what follows them
};

// Template arguments deeper than `levels` become an ellipsis or, without `levels`, nothing.
parts split(std::string_view text, std::optional<int> levels) {
  parts result;
  int angles = 0;
  int brackets = 0;
  bool in_operator = false;  // whose name, as that of a conversion, may hold spaces
  for (std::string_view previous; !text.empty();) {
    const std::string_view piece = take_piece(text);
    if (text.starts_with("::") && is_abi_namespace(piece)) {
      text.remove_prefix(2);
      continue;
    }
    const bool at_top = angles == 0 && brackets == 0;
    if (at_top && piece == ":") result.name += std::exchange(result.parameters, {});
    if (piece == " " && text.starts_with('>')) continue;
    in_operator |= at_top && piece.starts_with("operator ");
    if (at_top && piece == " " && result.parameters.empty() && !in_operator) {
      result.name.clear();  // it was the return type
      continue;
    }
    const bool opens_parameters = at_top && piece == "(" && previous != "decltype ";
    std::string& out =
        opens_parameters || !result.parameters.empty() ? result.parameters : result.name;
    previous = piece;

    if (is_one_of(piece, {"(", "{", "["})) ++brackets;
    if (is_one_of(piece, {")", "}", "]"})) --brackets;
    if (piece == ">") angles = std::max(angles - 1, 0);
    const bool is_shown =
        angles <= levels.value_or(0) && (levels || (piece != "<" && piece != ">"));
    if (is_shown) out += piece;
    if (piece == "<" && angles++ == levels) out += "...";
  }
  return result;
}

std::string shortened(std::string_view text) {
  for (int levels = 4; levels > 0; --levels) {
    const auto [name, parameters] = split(text, levels);
    if (name.size() + parameters.size() <= longest_name) return name + parameters;
  }
  // The template arguments say more than the parameters.
  const std::string with_arguments = split(text, 1).name;
  const auto [name, parameters] = split(text, 0);
  if (with_arguments != name && with_arguments.size() + 5 <= longest_name) {
    return with_arguments + (parameters.empty() ? "" : "(...)");
  }
  return name + (parameters.empty() || name.size() + parameters.size() <= longest_name ? parameters
                                                                                       : "(...)");
}

}  // namespace

std::string_view take_piece(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && is_word_character(text[size])) ++size;
  if (text.substr(0, size) == "operator") {
    const std::string_view rest = text.substr(size);
    // The longest that fits, since template arguments may follow at once.
    for (const std::string_view sign :
         {"<=>", "<<=", ">>=", "->*", "()", "[]", "<<", ">>", "<=", ">=", "->", "<", ">", " "}) {
      if (!rest.starts_with(sign)) continue;
      size += sign.size();
      break;
    }
    if (text.substr(size).starts_with(" <")) ++size;
  }
  for (const std::string_view fixed : {"(anonymous namespace)", "decltype ", "->"}) {
    if (text.starts_with(fixed)) size = fixed.size();
  }
  const std::string_view piece = text.substr(0, std::max<std::size_t>(size, 1));
  text.remove_prefix(piece.size());
  return piece;
}

std::string shortened_type(const std::string& type) {
  // As the parameter of a function, so that a space in it is not taken for a return type's.
  const std::string call = shortened('(' + type + ')');
  return std::string(trim(std::string_view(call).substr(1, call.size() - 2)));
}

std::string full_name(const std::string& mangled) {
  const auto [name, parameters] = split(demangle(mangled), every_level);
  return name + parameters;
}

std::string short_name(const std::string& mangled) { return shortened(demangle(mangled)); }

std::string bare_name(const std::string& mangled) {
  return split(demangle(mangled), std::nullopt).name;
}

std::string unqualified_name(const std::string& mangled) {
  const std::string name = bare_name(mangled);
  const std::size_t last = name.rfind("::", find_word(name, "operator"));
  return last == std::string::npos ? name : name.substr(last + 2);
}

std::string owner_name(const std::string& mangled) {
  std::string scopes = bare_name(mangled);
  scopes.resize(scopes.size() - std::min(unqualified_name(mangled).size() + 2, scopes.size()));
  return scopes.substr(scopes.rfind(':') + 1);
}

std::string_view outermost_name(std::string_view mangled) {
  if (!skip(mangled, "_Z")) return mangled;
  take(mangled, mangled.find_first_not_of("ZNLKVRO"));
  if (mangled.starts_with('S')) return "std";
  std::string_view name;
  do {
    const auto size = number_in(take(mangled, mangled.find_first_not_of("0123456789")));
    name = take(mangled, static_cast<std::size_t>(size.value_or(0)));
  } while (name.starts_with("_INTERNAL_"));
  return name;
}

std::vector<std::string> spellings_of(const std::string& mangled) {
  std::vector<std::string> names;
  for (const std::string& text : {demangle(mangled), demangle_with_tags(mangled)}) {
    const auto [name, parameters] = split(text, every_level);
    names.insert(names.end(), {split(text, std::nullopt).name, name + parameters});
  }
  return names;
}

bool has_parameters(const std::string& mangled) {
  return !split(demangle(mangled), 0).parameters.empty();
}

bool is_special_member(const std::string& mangled) {
  const std::string name = bare_name(mangled);
  const std::string member = unqualified_name(mangled);
  return name != member && (member.starts_with('~') || member == "operator=" ||
                            ("::" + name).ends_with("::" + member + "::" + member));
}

bool is_instance_of_template(const std::string& mangled) {
  return !template_arguments_in_full(mangled).empty();
}

bool is_static_initialiser(const std::string& mangled) {
  return contains(mangled, "__static_initialization_and_destruction") ||
         starts_with_one_of(mangled, {"_GLOBAL__sub_I", "__tcf_", "__cxx_global_", "__tls_init"});
}

std::string template_arguments_in_full(const std::string& mangled) {
  const std::string name = split(demangle(mangled), every_level).name;
  std::string arguments;
  int depth = 0;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view piece = take_piece(rest);
    if (piece == ">") --depth;
    if (depth > 0) arguments += piece;
    if (piece == "<" && depth++ == 0 && !arguments.empty()) arguments += ", ";
  }
  return arguments;
}

std::string template_argument(const std::string& mangled) {
  return shortened_type(template_arguments_in_full(mangled));
}

}  // namespace hstdev::audit
