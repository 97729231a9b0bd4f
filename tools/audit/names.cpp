#include "names.hpp"

#include <cxxabi.h>

#include <charconv>
#include <cstdlib>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::size_t longest_name = 90;

// The demangler refuses names of more than a thousand characters, as Thrust's often are. Their
// qualified name still stands at the front, as parts that each follow their length.
std::string leading_parts(std::string_view mangled) {
  std::string name = contains(mangled.substr(0, 6), "St") ? "std" : "";
  mangled.remove_prefix(std::min(mangled.find_first_of("123456789"), mangled.size()));
  while (!mangled.empty() && is_digit(mangled.front())) {
    std::size_t size = 0;
    const char* part = std::from_chars(mangled.data(), mangled.data() + mangled.size(), size).ptr;
    mangled.remove_prefix(static_cast<std::size_t>(part - mangled.data()));
    name.append(name.empty() ? "" : "::").append(mangled.substr(0, size));
    mangled.remove_prefix(std::min(size, mangled.size()));
  }
  return name + (mangled.starts_with('I') ? "<...>" : "") + "(...)";
}

std::string demangle(std::string mangled) {
  // Under -rdc nvcc puts a prefix before the name of a static kernel.
  if (mangled.starts_with("__nv_static_") && contains(mangled, "__Z")) {
    mangled.erase(0, mangled.rfind("__Z") + 1);
  }
  if (!mangled.starts_with("_Z")) return mangled;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : leading_parts(mangled);
}

bool is_abi_namespace(std::string_view word) {
  return word == "__cxx11" || word.starts_with("_INTERNAL_") ||
         (word.starts_with("__") && word.size() == 3 && is_digit(word[2])) ||
         ((contains(word, "_SM_") || word.ends_with("_NS")) &&
          starts_with_one_of(word, {"THRUST_", "CUB_"})) ||
         word.starts_with("_V_");
}

// A word, a single character, or a piece whose brackets and spaces are no structure.
std::string_view take_piece(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && is_word_character(text[size])) ++size;
  if (text.substr(0, size) == "operator") {
    const std::string_view rest = text.substr(size);
    if (starts_with_one_of(rest, {"()", "[]"})) {
      size += 2;
    } else {
      size += rest.starts_with(' ')
                  ? 1
                  : std::min(rest.find_first_not_of("<>=!+-*/%&|^~,"), rest.size());
      if (text.substr(size).starts_with(" <")) ++size;
    }
  }
  for (const std::string_view fixed : {"(anonymous namespace)", "decltype ", "->"}) {
    if (text.starts_with(fixed)) size = fixed.size();
  }
  const std::string_view piece = text.substr(0, std::max<std::size_t>(size, 1));
  text.remove_prefix(piece.size());
  return piece;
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
  for (int levels = 4; levels >= 0; --levels) {
    const auto [name, parameters] = split(text, levels);
    if (name.size() + parameters.size() <= longest_name) return name + parameters;
  }
  const auto [name, parameters] = split(text, 0);
  return parameters.empty() ? name : name + "(...)";
}

}  // namespace

std::string full_name(const std::string& mangled) {
  const auto [name, parameters] = split(demangle(mangled), std::numeric_limits<int>::max());
  return name + parameters;
}

std::string short_name(const std::string& mangled) { return shortened(demangle(mangled)); }

std::string bare_name(const std::string& mangled) {
  return split(demangle(mangled), std::nullopt).name;
}

bool is_special_member(const std::string& mangled) {
  const std::string name = bare_name(mangled);
  const std::size_t last = name.rfind("::");
  if (last == std::string::npos) return false;
  const std::string member = name.substr(last + 2);
  return member.starts_with('~') || member == "operator=" ||
         ("::" + name.substr(0, last)).ends_with("::" + member);
}

bool is_static_initialiser(const std::string& mangled) {
  return contains(mangled, "__static_initialization_and_destruction") ||
         starts_with_one_of(mangled, {"_GLOBAL__sub_I", "__tcf_", "__cxx_global_"});
}

std::string template_argument(const std::string& mangled) {
  // As the parameter of a function, so that a space in it is not taken for a return type's.
  const std::string name = full_name(mangled);
  const std::size_t first = name.find('<') + 1;
  const std::string call = shortened('(' + name.substr(first, name.rfind('>') - first) + ')');
  return std::string(trim(std::string_view(call).substr(1, call.size() - 2)));
}

}  // namespace hstdev::audit
