#include "function_body.hpp"

#include <optional>
#include <utility>

namespace hstdev::audit {
namespace {

// The value of a condition, if it is constant.
using truth = std::optional<bool>;

tokens without_parentheses(tokens code) {
  while (!code.empty() && code.front() == "(" && code.front().extent == code.size()) {
    code = code.subspan(1, code.size() - 2);
  }
  return code;
}

// nvcc has folded every constant expression into one literal, with a suffix for its type.
std::optional<std::string_view> integer_literal(tokens code) {
  code = without_parentheses(code);
  if (code.size() != 1) return std::nullopt;
  const std::string_view digits = code[0].text.substr(0, code[0].text.find_first_of("UL"));
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return std::nullopt;
  return digits;
}

// Follows the statements in order. `live_` says whether control can arrive where it stands.
class body_reader {
 public:
  body_reader(names locals, const names& types) : locals_(std::move(locals)), types_(types) {}

  std::vector<mention> read(tokens body) && {
    block(body);
    return std::move(mentions_);
  }

 private:
  struct switch_state {
    bool live = false;
    std::optional<std::string_view> value;
    bool has_case_for_value = false;
    bool has_default = false;
  };

  void block(tokens code) {
    while (!code.empty()) statement(code);
  }

  // Removes one statement from the front of `code`.
  void statement(tokens& code) {
    while (label(code)) {
    }
    tokens rest = code;
    const tokens group = take_group(rest);
    const token& first = code.front();
    if (!is_one_of(first.text, {"{", "if", "while", "for", "do", "switch"})) {
      simple_statement(take_until(code, ";"));
      return;
    }
    code = rest;
    if (first == "{") block(group);
    if (first == "if") if_statement(code);
    if (first == "while") loop(take_group(code), {}, code);
    if (first == "for") for_statement(code);
    if (first == "do") do_statement(code);
    if (first == "switch") switch_statement(code);
  }

  bool label(tokens& code) {
    if (code.size() < 2 || (code[0] != "case" && code[1] != ":") || !code[0].is_name())
      return false;
    const tokens name = take_until(code, ":");
    if (name[0] == "case") {
      const auto value = integer_literal(name.subspan(1));
      live_ |= switch_.live && (!switch_.value || !value || value == switch_.value);
    } else if (name[0] == "default") {
      live_ |= switch_.live && !switch_.has_case_for_value;
      switch_.has_default = true;
    } else {
      // nvcc's own labels, for break and continue, come after their goto. A user's may not.
      live_ |= jumped_to_.contains(name[0].text) || !name[0].text.starts_with("__T");
    }
    return true;
  }

  void simple_statement(tokens code) {
    if (code.empty()) return;
    if (is_one_of(code[0].text, {"break", "continue"})) throw unreadable("it jumps without a goto");
    if (code[0] == "goto") {
      if (live_) jumped_to_.insert(code.back().text);
    } else if (code[0] == "return") {
      expression(code.subspan(1));
    } else if (starts_declaration(code[0].text)) {
      for (const token& part : take_until(code, "=")) locals_.insert(part.text);
      expression(code);
      return;
    } else {
      expression(code);
      return;
    }
    live_ = false;
  }

  bool starts_declaration(std::string_view word) const {
    return is_type_keyword(word) || types_.contains(word) ||
           is_one_of(word, {"static", "typedef", "register", "auto", "__attribute__"});
  }

  void if_statement(tokens& code) {
    const truth condition = expression(take_group(code));
    const bool entered = live_;
    live_ = entered && condition != false;
    statement(code);
    const bool after_then = std::exchange(live_, entered && condition != true);
    if (!code.empty() && code[0] == "else") {
      take_group(code);
      statement(code);
    }
    live_ |= after_then;
  }

  void loop(tokens condition, tokens step, tokens& code) {
    const bool entered = live_;
    const truth value = expression(condition);
    live_ = entered && value != false;
    expression(step);
    statement(code);
    live_ = (live_ || entered) && value != true;
  }

  void for_statement(tokens& code) {
    tokens head = take_group(code);
    simple_statement(take_until(head, ";"));
    const tokens condition = take_until(head, ";");
    loop(condition, head, code);
  }

  void do_statement(tokens& code) {
    statement(code);
    expression(take_until(code, ";"));
  }

  void switch_statement(tokens& code) {
    const tokens head = take_group(code);
    expression(head);
    switch_state inner{live_, integer_literal(head)};
    tokens body = code;
    for (tokens cases = take_group(body); inner.value && !cases.empty();) {
      take_until(cases, "case");
      inner.has_case_for_value |= integer_literal(take_until(cases, ":")) == inner.value;
    }
    const switch_state outer = std::exchange(switch_, inner);
    live_ = false;
    statement(code);
    live_ |= inner.live && !inner.has_case_for_value && !switch_.has_default;
    switch_ = outer;
  }

  // The operators, from the weakest on, as far as they decide what is evaluated.
  truth expression(tokens code) {
    truth value;
    while (!code.empty()) value = conditional(take_until(code, ","));
    return value;
  }

  truth conditional(tokens code) {
    const truth condition = short_circuit(take_until(code, "?"), true);
    if (code.empty()) return condition;
    const bool entered = live_;
    live_ = entered && condition != false;
    const truth if_true = expression(take_until(code, ":"));
    live_ = entered && condition != true;
    const truth if_false = expression(code);
    live_ = entered;
    if (!condition) return std::nullopt;
    return *condition ? if_true : if_false;
  }

  // A chain of || if `decisive` is true, and of && otherwise.
  truth short_circuit(tokens code, bool decisive) {
    const bool entered = live_;
    truth result = !decisive;
    do {
      const tokens part = take_until(code, decisive ? "||" : "&&");
      const truth value = decisive ? short_circuit(part, false) : operand(part);
      if (value == decisive) live_ = false;
      if (value != !decisive && result != decisive) result = value;
    } while (!code.empty());
    live_ = entered;
    return result;
  }

  truth operand(tokens code) {
    if (code.empty()) return std::nullopt;
    if (const auto literal = integer_literal(code)) return *literal != "0";

    const std::size_t prefix = code[0].extent;
    if (code[0] == "(" && prefix == code.size()) return parenthesised(take_group(code));
    const bool is_cast_to_bool = prefix == 3 && code[1] == "__nv_bool";
    const bool has_one_operand =
        prefix < code.size() && prefix + code[prefix].extent == code.size();
    if ((code[0] == "!" || is_cast_to_bool) && has_one_operand) {
      const truth value = operand(code.subspan(prefix));
      return value && code[0] == "!" ? !*value : value;
    }

    const bool asks_for_constant_evaluation =
        code.size() == 3 && code[1] == "(" && contains(code[0].text, "is_constant_evaluated");
    note_names(code);
    return asks_for_constant_evaluation ? truth(false) : std::nullopt;
  }

  truth parenthesised(tokens code) {
    if (code.empty() || code[0] != "{") return expression(code);
    const bool entered = live_;
    block(code);
    live_ = entered;
    return std::nullopt;
  }

  void note_names(tokens code) {
    for (std::string_view previous; !code.empty();) {
      const token& current = code.front();
      const tokens group = take_group(code);
      if (current.extent > 1) {
        if (!is_one_of(previous, {"sizeof", "__attribute__"})) parenthesised(group);
      } else if (live_ && current.is_name() && !is_declared_here(current.text) &&
                 !is_one_of(previous, {".", "->", "struct", "union", "enum"})) {
        mentions_.push_back({&current, !code.empty() && code[0] == "("});
      }
      previous = current.text;
    }
  }

  bool is_declared_here(std::string_view name) const {
    return locals_.contains(name) || starts_declaration(name) ||
           is_one_of(name, {"sizeof", "while", "__asm", "__asm__", "asm"});
  }

  names locals_;
  const names& types_;
  names jumped_to_;
  switch_state switch_;
  bool live_ = true;
  std::vector<mention> mentions_;
};

}  // namespace

std::vector<mention> mentions_in(tokens body, names locals, const names& types) {
  return body_reader(std::move(locals), types).read(body);
}

}  // namespace hstdev::audit
