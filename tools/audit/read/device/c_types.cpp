#include "read/device/c_types.hpp"

#include "util/stack.hpp"

namespace hstdev::audit {
namespace {

// In bytes, or 0 for a word that does not settle the size.
const std::unordered_map<std::string_view, std::int64_t> basic_types{
    {"void", 0},        {"signed", 0},       {"unsigned", 0},
    {"int", 0},         {"_Complex", 0},     {"__builtin_va_list", 0},
    {"char", 1},        {"_Bool", 1},        {"short", 2},
    {"_Float16", 2},    {"__bf16", 2},       {"__fp16", 2},
    {"float", 4},       {"_Float32", 4},     {"long", 8},
    {"double", 8},      {"_Float64", 8},     {"_Float32x", 8},
    {"_Float128", 16},  {"_Float64x", 16},   {"__int128", 16},
    {"__int128_t", 16}, {"__uint128_t", 16}, {"__float128", 16},
    {"wchar_t", 4}};

bool is_basic_type(std::string_view word) { return basic_types.contains(word); }

std::optional<std::int64_t> size_of_basic_type(std::string_view words) {
  if (contains(words, "void") || contains(words, "_Complex") || contains(words, "va_list")) {
    return std::nullopt;
  }
  constexpr std::int64_t size_of_int = 4;
  std::int64_t size = 0;
  while (!words.empty()) size = std::max(size, basic_types.at(take_until_blank(words)));
  return size == 0 ? size_of_int : size;
}

// What the attributes in `code` ask for, other than those of a struct that it defines.
std::int64_t alignment_in(tokens code) {
  std::int64_t alignment = 0;
  for (take_until(code, "__attribute__"); !code.empty(); take_until(code, "__attribute__")) {
    const tokens list = take_group(code);
    const auto aligned = std::ranges::find(list, "__aligned__", &token::text);
    if (list.end() - aligned < 3) continue;
    alignment = std::max(alignment, c_number({aligned + 2, list.end()}).value_or(0));
  }
  return alignment;
}

member::kind kind_of(const member& declared) {
  if (starts_with_one_of(declared.name, {"__nv_no_debug_dummy", "__dummy"})) {
    return member::kind::padding;
  }
  // nvcc may also list a base's members one by one, as in __b_4base_size.
  const bool is_base = starts_with_one_of(declared.name, {"__b_", "__v_"}) &&
                       is_a(type::kind::record, declared.of) &&
                       declared.name.ends_with(after_prefix(declared.of->name, "_Z"));
  return is_base ? member::kind::base : member::kind::data;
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
  if (take_until(specifiers, "typedef"); !specifiers.empty()) {
    typedefs_[declared.name] = aligned(declared.of, alignment_in(code));
  }
  return declared;
}

const type* c_types::aligned(const type* plain, std::int64_t alignment) {
  if (plain == nullptr || alignment == 0) return plain;
  type* copy = store_.add(*plain);
  copy->alignment = alignment;
  return copy;
}

const type* c_types::basic_type(const std::string& words) {
  const auto [known, is_new] = basic_types_.try_emplace(words);
  if (is_new) {
    type* added = store_.add(type::kind::other, nullptr, store_.keep(words));
    added->size = size_of_basic_type(words);
    known->second = added;
  }
  return known->second;
}

const type* c_types::pointer_to(const type* target) {
  const type*& known = pointers_[target];
  if (known == nullptr) known = store_.add(type::kind::pointer, target);
  return known;
}

const type* c_types::take_specifiers(tokens& code) {
  const type* named = nullptr;
  std::string words;
  for (bool has_type = false; !code.empty() && code.front().is_name();) {
    if (skip_annotation(code)) continue;
    if (code.front() == "struct" || code.front() == "union") {
      named = take_record(code);
    } else if (skip(code, "enum")) {
      take_enumeration(code);
      words = "int";  // nvcc spells one of another size as that integer
    } else if (is_basic_type(code.front().text)) {
      words.append(words.empty() ? "" : " ").append(take_group(code).front().text);
    } else if (has_type) {
      break;
    } else if (const auto known = typedefs_.find(take_group(code).front().text);
               known != typedefs_.end()) {
      named = known->second;
    }
    has_type = true;
  }
  return words.empty() ? named : basic_type(words);
}

const type* c_types::take_record(tokens& code) {
  const token keyword = take_group(code).front();
  const std::string_view tag = take_tag(code);
  const bool is_definition = starts_with(code, "{");
  type* record = tag.empty() ? nullptr : records_[tag];
  if (record == nullptr || (is_definition && record->is_complete)) {
    record = records_[tag] = store_.add(type::kind::record, nullptr, tag);
  }
  if (!is_definition) return record;

  std::vector<member> members;
  for (tokens list = take_group(code); !list.empty();) {
    members.push_back(read_member(take_until(list, ";")));
  }
  if (record->is_complete) throw unreadable("a struct is defined within itself");
  record->members = std::move(members);
  record->is_complete = true;
  record->is_union = keyword == "union";
  record->where = keyword.where;
  record->alignment = alignment_in(code);
  record->packing = has(code, "__packed__") ? 1 : keyword.packing;
  return record;
}

member c_types::read_member(tokens code) {
  const tokens declaration = take_until(code, ":");
  member declared = read_declaration(declaration);
  // The file leaves out the toolkit's own, such as dim3. No struct may come to hold itself.
  if (is_a(type::kind::record, declared.of) && !declared.of->is_complete) {
    declared.of = store_.add(type::kind::other, nullptr, declared.of->name);
  }
  declared.is = kind_of(declared);
  declared.where = declaration.empty() ? place{} : declaration.front().where;
  declared.alignment = alignment_in(declaration);
  declared.width = c_number(code);
  return declared;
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
  if (is_array) derived->count = inside.empty() ? 0 : c_number(inside);
  if (is_array || (inside.size() == 1 && inside[0] == "void")) return derived;
  while (!inside.empty()) derived->members.push_back(read_declaration(take_until(inside, ",")));
  return derived;
}

}  // namespace hstdev::audit
