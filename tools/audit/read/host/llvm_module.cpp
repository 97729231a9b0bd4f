#include "read/host/llvm_module.hpp"

#include "read/host/llvm_function.hpp"
#include "read/host/llvm_syntax.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// `@name = ...`, or `define ... @name(...) ... {` with the lines below it.
struct llvm_global {
  std::string_view name;
  std::string_view keywords;
  std::string_view value;  // a variable's type and initial value, or a function's parameters
  std::string_view lines;
  bool is_function = false;

  bool is(std::string_view word) const { return contains_word(keywords, word); }
  bool is_alias() const { return !is_function && (is("alias") || is("ifunc")); }
  bool is_definition() const {
    return is_function ? !lines.empty() : !is("external") && !is("extern_weak");
  }
};

llvm_global read_llvm_variable(std::string_view line) {
  llvm_global found;
  found.name = take_llvm_name(line);
  found.value = line;
  while (!is_one_of(take_until_blank(found.value), {"global", "constant", "alias", "ifunc"})) {
    if (found.value.empty())
      throw unreadable("it declares " + std::string(found.name) + " in an unknown way");
  }
  found.keywords = line.substr(0, static_cast<std::size_t>(found.value.data() - line.data()));
  return found;
}

std::vector<llvm_global> llvm_globals_in(std::string_view text) {
  std::vector<llvm_global> found;
  while (!text.empty() && !text.starts_with('!')) {
    std::string_view line = take_line(text);
    if (skip(line, "@")) {
      found.push_back(read_llvm_variable(line));
    } else if (starts_with_one_of(line, {"define ", "declare "})) {
      llvm_global& function = found.emplace_back();
      function.is_function = true;
      function.keywords = before(line, "@");
      line = after(line, "@");
      function.name = take_llvm_name(line);
      if (!line.starts_with('(')) throw unreadable("a function has no parameters");
      function.value = line.substr(1, group_size(line) - 2);
      if (function.keywords.starts_with("declare")) continue;
      function.lines = take(text, text.find("\n}\n"));
      if (!skip(text, "\n}\n")) throw unreadable("it ends inside a function");
    } else if (!line.empty() &&
               !starts_with_one_of(line, {";", "%", "$", "source_filename", "target ", "module asm",
                                          "attributes "})) {
      throw unreadable("it has an unknown line: " + std::string(line.substr(0, 40)));
    }
  }
  return found;
}

linkage llvm_linkage(const llvm_global& global) {
  if (global.is("appending")) {
    return global.name.ends_with("tors") ? linkage::exported : linkage::local;
  }
  if (global.is("weak_odr")) {
    return global.is_function || global.is_alias() ? linkage::instantiated : linkage::local;
  }
  const bool is_local = global.is("internal") || global.is("private") ||
                        global.is("linkonce_odr") || global.is("available_externally");
  return is_local ? linkage::local : linkage::exported;
}

void define_llvm_variable(symbol& variable, const llvm_global& global, const side_code& code) {
  variable.is = role::data;
  variable.is_constant = global.is("constant");
  const std::vector<std::string_view> parts = split_at_commas(global.value);
  variable.starts_zero =
      !parts.empty() && is_one_of(last_group(parts.front(), ' '), {"zeroinitializer", "null", "0"});
  variable.text = before(after(global.value, " x i8] c\""), "\\00\"");
  for (symbol* used : llvm_symbols_in(global.value, code)) {
    variable.references.push_back({used, use::address, {}});
  }
}

}  // namespace

side_code read_llvm_module(std::string text, source_files& files) {
  require_text(text);
  side_code code(side::host, std::move(text));
  llvm_places places(code.text(), files);
  llvm_types types(code.text());
  const std::vector<llvm_global> globals = llvm_globals_in(code.text());
  const type* function_type = code.types().add(type::kind::function);
  for (const llvm_global& each : globals) {
    if (code.find(each.name) != nullptr)
      throw unreadable("it declares " + std::string(each.name) + " twice");
    code[each.name].of = each.is_function ? function_type : nullptr;
  }
  // One alias may name another that comes after it.
  for (int round = 0; round < 2; ++round) {
    for (const llvm_global& each : globals) {
      if (!each.is_alias()) continue;
      for (symbol* target : llvm_symbols_in(each.value, code)) code.add_alias(each.name, *target);
    }
  }
  for (const llvm_global& each : globals) {
    if (!each.is_definition()) continue;
    symbol& defined = code[each.name];
    defined.reach = std::max(defined.reach, llvm_linkage(each));
    if (!each.is_alias()) defined.is_internal = each.is("internal") || each.is("private");
    if (each.is_function) {
      defined.is = role::function;
      read_llvm_function(defined, each.value, each.lines, code, places, types);
    } else if (!each.is_alias()) {
      define_llvm_variable(defined, each, code);
    }
  }
  return code;
}

}  // namespace hstdev::audit
