#include "read/device/c_types.hpp"

#include "util/stack.hpp"

namespace hstdev::audit {
namespace {

bool is_basic_type(std::string_view word) {
  static const std::unordered_set<std::string_view> words{
      "void",     "char",     "short",      "int",         "long",       "float",
      "double",   "signed",   "unsigned",   "_Bool",       "_Complex",   "_Float16",
      "_Float32", "_Float64", "_Float128",  "_Float32x",   "_Float64x",  "__bf16",
      "__fp16",   "__int128", "__int128_t", "__uint128_t", "__float128", "__builtin_va_list"};
  return words.contains(word);
}

bool is_qualifier(std::string_view word) {
  return is_one_of(word, {"const", "volatile", "static", "extern", "typedef", "register", "auto",
                          "inline", "__restrict", "__restrict__"});
}

// Removes a qualifier, or __attribute__, __launch_bounds__ or one of their kin.
bool skip_annotation(tokens& code) {
  if (code.empty()) return false;
  const std::string_view word = code.front().text;
  if (is_qualifier(word)) return skip(code, word);
  if (!word.starts_with("__") || !word.ends_with("__")) return false;

  tokens rest = code.subspan(1);
  if (starts_with(rest, "(") && !starts_with(rest.subspan(1), "*")) take_group(rest);
  // Otherwise it is the name that is declared.
  const bool more_follows = !rest.empty() && rest.front() != "[";
  if (!more_follows && word != "__attribute__") return false;
  code = rest;
  return true;
}

std::string_view take_tag(tokens& code) {
  while (starts_with(code, "__attribute__")) skip_annotation(code);
  return !code.empty() && code.front().is_name() ? take_group(code).front().text : "";
}

}  // namespace

bool c_types::starts_type(tokens code) const {
  if (code.empty() || !code.front().is_name()) return false;
  const std::string_view word = code.front().text;
  return is_one_of(word, {"struct", "union", "enum", "__attribute__"}) || is_qualifier(word) ||
         is_basic_type(word) || typedefs_.contains(word);
}

member c_types::read_declaration(tokens code) {
  const nesting_level level(depth_);
  const tokens whole = code;
  const type* base = take_specifiers(code);
  tokens specifiers = whole.first(whole.size() - code.size());
  const member declared = read_declarator(code, base);
  if (take_until(specifiers, "typedef"); !specifiers.empty())
    typedefs_[declared.name] = declared.of;
  return declared;
}

const type* c_types::pointer_to(const type* target) {
  const type*& known = pointers_[target];
  if (known == nullptr) known = store_.add(type::kind::pointer, target);
  return known;
}

const type* c_types::take_specifiers(tokens& code) {
  const type* named = nullptr;
  for (bool has_type = false; !code.empty() && code.front().is_name();) {
    if (skip_annotation(code)) continue;
    if (skip(code, "struct") || skip(code, "union")) {
      named = take_record(code);
    } else if (skip(code, "enum")) {
      take_enumeration(code);
    } else if (is_basic_type(code.front().text)) {
      take_group(code);
    } else if (has_type) {
      break;
    } else if (const auto known = typedefs_.find(take_group(code).front().text);
               known != typedefs_.end()) {
      named = known->second;
    }
    has_type = true;
  }
  return named;
}

const type* c_types::take_record(tokens& code) {
  const std::string_view tag = take_tag(code);
  const bool is_definition = starts_with(code, "{");
  type* record = tag.empty() ? nullptr : records_[tag];
  if (record == nullptr || (is_definition && record->is_complete)) {
    record = records_[tag] = store_.add(type::kind::record, nullptr, tag);
  }
  if (!is_definition) return record;

  std::vector<member> members;
  for (tokens list = take_group(code); !list.empty();) {
    tokens declaration = take_until(list, ";");
    member next = read_declaration(take_until(declaration, ":"));
    // The file leaves out the toolkit's own, such as dim3.
    if (is_a(type::kind::record, next.of) && !next.of->is_complete) next.of = nullptr;
    const bool is_padding = starts_with_one_of(next.name, {"__nv_no_debug_dummy", "__dummy"});
    if (!is_padding) members.push_back(next);
  }
  if (record->is_complete) throw unreadable("a struct is defined within itself");
  record->members = std::move(members);
  record->is_complete = true;
  return record;
}

void c_types::take_enumeration(tokens& code) {
  take_tag(code);
  if (!starts_with(code, "{")) return;
  for (tokens list = take_group(code); !list.empty();) {
    const tokens constant = take_until(list, ",");
    if (!constant.empty()) enumerators_.insert(constant.front().text);
  }
}

member c_types::read_declarator(tokens code, const type* of) {
  const nesting_level level(depth_);
  do {
    while (skip(code, "*")) of = pointer_to(of);
  } while (skip_annotation(code));
  if (code.size() > 1 && code[0] == "(" && code[1] == "*") {
    const tokens inner = take_group(code);
    return read_declarator(inner, with_suffixes(code, of));
  }
  // A kernel's parameter whose address is taken stands in this macro.
  if (skip(code, "__val_param")) {
    const tokens name = take_group(code);
    return read_declarator(name, with_suffixes(code, of));
  }
  const bool has_name = !code.empty() && code.front().is_name();
  const std::string_view name = has_name ? take_group(code).front().text : "";
  return {name, with_suffixes(code, of)};
}

const type* c_types::with_suffixes(tokens code, const type* of) {
  const nesting_level level(depth_);
  const bool is_array = starts_with(code, "[");
  if (!is_array && !starts_with(code, "(")) return of;
  tokens inside = take_group(code);
  type* derived =
      store_.add(is_array ? type::kind::array : type::kind::function, with_suffixes(code, of));
  if (is_array || (inside.size() == 1 && inside[0] == "void")) return derived;
  while (!inside.empty()) derived->members.push_back(read_declaration(take_until(inside, ",")));
  return derived;
}

}  // namespace hstdev::audit
