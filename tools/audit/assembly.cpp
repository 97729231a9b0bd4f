#include "assembly.hpp"

#include <optional>

#include "instructions.hpp"
#include "text.hpp"

namespace hstdev::audit {
namespace {

std::string_view first_operand(std::string_view operands) {
  return trim(operands.substr(0, operands.find(',')));
}

// On AArch64 a # that no space follows starts a number.
std::string_view without_comment(std::string_view line) {
  if (line.starts_with('#')) return {};
  if (contains(line, "\"")) return line;
  return trim(line.substr(0, std::min(line.find("//"), line.find("# "))));
}

class assembly_reader {
 public:
  explicit assembly_reader(source_files& files) : files_(files) {}

  assembly read(std::string_view text) && {
    if (std::ranges::any_of(text, is_control_character)) throw unreadable("it is no text");
    while (!text.empty()) read_line(without_comment(trim(take_line(text))));
    if (function_ != nullptr || !has_ended_) throw unreadable("it ends early");
    resolve_aliases();
    find_explicit_instantiations();
    return std::move(code_);
  }

 private:
  void read_line(std::string_view line) {
    const std::string_view first = take_until_blank(line);
    if (first.empty()) return;
    if (first.ends_with(':')) {
      read_label(first.substr(0, first.size() - 1));
    } else if (first.starts_with('.')) {
      read_directive(first, trim(line));
    } else if (trim(line).starts_with("= ")) {
      add_alias(first, trim(line).substr(2));
    } else if (instructions_) {
      instructions_->read(first, trim(line), where_);
    }
  }

  void read_label(std::string_view name) {
    if (is_for_tools()) return;
    symbol* known = code_.graph.find(name);
    if (known != nullptr && functions_.contains(known)) {
      // Inline assembly may define a function in the middle of another.
      if (function_ != nullptr) return;
      function_ = known;
      function_->is = role::function;
      instructions_.emplace(code_.graph, *function_);
      where_ = {};
    } else if (!section_.starts_with(".text")) {
      data_ = &define_data(name);
      if (starts_with_one_of(section_, {".rodata", ".data.rel.ro"})) code_.constants.insert(data_);
    }
  }

  void read_directive(std::string_view name, std::string_view operands) {
    if (is_one_of(name, {".text", ".data", ".bss", ".section"})) {
      enter_section(name == ".section" ? first_operand(operands) : name);
    } else if (name == ".file") {
      read_file_name(operands);
    } else if (name == ".loc") {
      read_place(operands);
    } else if (is_one_of(name, {".type", ".size", ".globl", ".global", ".weak", ".comm", ".set"})) {
      describe_symbol(name, first_operand(operands), operands);
    } else if (data_ != nullptr && is_one_of(name, {".quad", ".xword"})) {
      for (const auto target : symbols_in(operands)) {
        data_->references.push_back({&code_.graph[target], use::address, {}});
      }
    } else if (data_ != nullptr && is_one_of(name, {".string", ".asciz", ".ascii"})) {
      code_.strings[data_] += take_string_literal(operands);
    }
  }

  void describe_symbol(std::string_view directive, std::string_view name,
                       std::string_view operands) {
    symbol& described = code_.graph[name];
    if (directive == ".type" && operands.ends_with("function")) functions_.insert(&described);
    // A table of virtual functions, or a thunk, is for objects that some code must first make.
    if (directive.starts_with(".glob") && !name.starts_with("_ZT"))
      described.reach = linkage::exported;
    if (directive == ".weak") weak_.insert(&described);
    if (directive == ".comm") define_data(name);
    if (directive == ".set") add_alias(name, operands.substr(operands.find(',') + 1));
    if (directive == ".size" && &described == function_) {
      function_ = nullptr;
      instructions_.reset();
    }
  }

  void enter_section(std::string_view name) {
    section_ = name.starts_with('"') ? name.substr(1) : name;
    has_ended_ |= section_.starts_with(".note.GNU-stack");
    data_ = nullptr;
    if (starts_with_one_of(section_, {".init_array", ".fini_array", ".ctors", ".dtors"})) {
      data_ = &define_data(".init_array");
      data_->reach = linkage::exported;
    }
  }

  bool is_for_tools() const {
    return starts_with_one_of(section_, {".debug", ".gcc_except_table", ".eh_frame"});
  }

  symbol& define_data(std::string_view name) {
    symbol& data = code_.graph[name];
    data.is = role::data;
    return data;
  }

  // `.file 1 "name"`, or `.file 1 "folder" "name"`. Without a number it is the input's own name.
  void read_file_name(std::string_view operands) {
    if (operands.starts_with('"')) return;
    const int number = take_number(operands);
    std::filesystem::path name = take_string_literal(operands);
    if (trim(operands).starts_with('"')) {
      const std::string leaf = take_string_literal(operands);
      name = name == std::filesystem::current_path() ? std::filesystem::path(leaf) : name / leaf;
    }
    numbered_files_[number] = files_.find(name.string());
  }

  void read_place(std::string_view operands) {
    const auto file = numbered_files_.find(take_number(operands));
    if (file == numbered_files_.end())
      throw unreadable("a line is in a file that it does not name");
    // Line 0 is clang's for code that belongs to several.
    if (const int line = take_number(operands); line != 0) where_ = {file->second, line};
  }

  void add_alias(std::string_view name, std::string_view value) {
    const auto targets = symbols_in(value);
    if (targets.size() == 1) aliases_[&code_.graph[name]] = &code_.graph[targets.front()];
  }

  // A constructor has two names for one body.
  void resolve_aliases() {
    for (symbol& each : code_.graph) {
      for (reference& to : each.references) {
        if (const auto alias = aliases_.find(to.target); alias != aliases_.end()) {
          to.target = alias->second;
        }
      }
    }
  }

  // A weak function is emitted because something refers to it, or else on request. The exception
  // are destructors, whose variants come together.
  void find_explicit_instantiations() {
    for (const symbol& each : code_.graph) {
      for (const reference& to : each.references) {
        if (to.target != &each) weak_.erase(to.target);
      }
    }
    for (symbol* each : weak_) {
      const std::string_view name = each->name;
      const bool is_destructor =
          name.ends_with("D0Ev") || name.ends_with("D1Ev") || name.ends_with("D2Ev");
      if (each->is == role::function && !is_destructor && !name.starts_with("_ZT")) {
        each->reach = linkage::instantiated;
      }
    }
  }

  source_files& files_;
  std::unordered_map<int, const source_file*> numbered_files_;
  assembly code_;
  std::unordered_set<const symbol*> functions_;
  std::unordered_set<symbol*> weak_;
  std::unordered_map<const symbol*, symbol*> aliases_;

  std::string_view section_ = ".text";
  symbol* function_ = nullptr;
  symbol* data_ = nullptr;
  std::optional<instruction_reader> instructions_;
  place where_;
  bool has_ended_ = false;
};

}  // namespace

assembly read_assembly(std::string_view text, source_files& files) {
  return assembly_reader(files).read(text);
}

}  // namespace hstdev::audit
