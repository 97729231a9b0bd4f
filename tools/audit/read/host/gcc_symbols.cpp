#include "read/host/gcc_symbols.hpp"

#include <unordered_map>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// `_Z1fv/12 (void f())`, and the indented lines below it.
struct table_entry {
  std::string_view name;
  std::string_view declaration;
  std::string_view kind;
  std::string_view visibility;
  std::string_view flags;
  std::string_view references;
  std::string_view calls;
  symbol* meaning = nullptr;

  bool is_function() const { return kind.starts_with("function"); }
  bool is_definition() const { return contains_word(kind, "definition"); }
  bool is_alias() const { return contains(references, "(alias)"); }
  // The flag is missing for an inline variable whose class's arguments are deduced.
  bool is_constant() const {
    return contains(flags, "read-only") ||
           (!is_function() && (declaration.starts_with("constexpr ") ||
                               (declaration.starts_with("const ") && !contains(declaration, "*"))));
  }
  bool is(std::string_view word) const { return contains_word(visibility, word); }
  bool is_public() const {
    return contains(visibility, "public") || contains(visibility, "externally_visible");
  }
};

class gcc_table_reader {
 public:
  explicit gcc_table_reader(side_code& code) : code_(code) {}

  std::vector<gcc_function> read(std::string_view& text) {
    while (take_entry(text)) {
    }
    const type* function_type = code_.types().add(type::kind::function);
    for (table_entry& each : entries_) {
      if (each.is_alias()) continue;
      each.meaning = &code_[each.name];
      if (each.is_function()) each.meaning->of = function_type;
    }
    std::vector<gcc_function> functions;
    for (table_entry& each : entries_) {
      symbol& meant = meaning_of(each);
      if (each.is_alias()) code_.add_alias(each.name, meant);
      if (!each.is_definition()) continue;
      meant.reach = std::max(meant.reach, linkage_of(each));
      if (each.is_alias()) continue;

      meant.is = each.is_function() ? role::function : role::data;
      meant.is_constant = each.is_constant();
      meant.is_internal = !each.is_public();
      meant.starts_zero = !each.is_function() && !contains_word(each.flags, "initialized");
      if (contains_word(each.flags, "body")) {
        functions.push_back({&meant, {}, {}});
        for (symbol* callee : listed_in(each.calls)) functions.back().callees.push_back(callee);
        for (symbol* used : listed_in(each.references)) functions.back().mentions.push_back(used);
      } else {
        // A variable's initial value, or a thunk.
        for (symbol* callee : listed_in(each.calls))
          meant.references.push_back({callee, use::call, {}});
        for (symbol* used : listed_in(each.references))
          meant.references.push_back({used, use::address, {}});
      }
    }
    return functions;
  }

 private:
  bool take_entry(std::string_view& text) {
    std::string_view rest = text;
    const std::string_view head = take_line(rest);
    if (!rest.starts_with("  Type: ")) return false;

    table_entry entry;
    entry.name = before(head, "/");
    skip(entry.name, "*");  // it marks a name that the source gives with asm
    entry.declaration = after(head, " (");
    std::string_view order = after(head, "/");
    if (!by_order_.emplace(take_number(order), entries_.size()).second) {
      throw unreadable("two symbols have one number");
    }
    while (rest.starts_with("  ")) {
      std::string_view line = trim(take_line(rest));
      if (skip(line, "Type: ")) entry.kind = line;
      if (skip(line, "Visibility:")) entry.visibility = line;
      if (skip(line, "Function flags:") || skip(line, "Varpool flags:")) entry.flags = line;
      if (skip(line, "References:")) entry.references = line;
      if (skip(line, "Calls:")) entry.calls = line;
    }
    const bool has_all_lines = entry.visibility.data() != nullptr &&
                               entry.flags.data() != nullptr &&
                               entry.references.data() != nullptr &&
                               entry.is_function() == (entry.calls.data() != nullptr);
    if (!has_all_lines)
      throw unreadable("it describes " + std::string(entry.name) + " only in part");
    entries_.push_back(entry);
    text = rest;
    return true;
  }

  static linkage linkage_of(const table_entry& entry) {
    if (contains(entry.flags, "static_constructor") || contains(entry.flags, "static_destructor")) {
      return linkage::exported;
    }
    if (!entry.is_public() || entry.is("external")) return linkage::local;
    if (!entry.is("comdat_group")) return linkage::exported;
    return entry.is("forced_by_abi") && entry.is_function() ? linkage::instantiated
                                                            : linkage::local;
  }

  // Each as in `_Z1fv/12 (can throw external)`.
  std::vector<table_entry*> entries_in(std::string_view list) {
    std::vector<table_entry*> found;
    while (contains(list, "/")) {
      list = after(list, "/");
      const auto known = by_order_.find(take_number(list));
      if (known == by_order_.end()) throw unreadable("it refers to a symbol that it does not list");
      found.push_back(&entries_[known->second]);
    }
    return found;
  }

  std::vector<symbol*> listed_in(std::string_view list) {
    std::vector<symbol*> found;
    for (table_entry* each : entries_in(list)) found.push_back(&meaning_of(*each));
    return found;
  }

  symbol& meaning_of(table_entry& entry) {
    table_entry* original = &entry;
    for (std::size_t steps = 0; original->meaning == nullptr; ++steps) {
      const auto targets = entries_in(original->references);
      if (targets.empty() || steps == entries_.size()) throw unreadable("an alias leads nowhere");
      original = targets.front();
    }
    return *(entry.meaning = original->meaning);
  }

  side_code& code_;
  std::vector<table_entry> entries_;
  std::unordered_map<int, std::size_t> by_order_;
};

}  // namespace

std::vector<gcc_function> take_gcc_symbols(std::string_view& text, side_code& code) {
  text = after(text, "\nSymbol table:\n\n");
  if (text.empty()) throw unreadable("it has no symbol table");
  return gcc_table_reader(code).read(text);
}

}  // namespace hstdev::audit
