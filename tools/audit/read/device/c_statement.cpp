#include "read/device/c_statement.hpp"

#include <optional>
#include <utility>

#include "read/device/c_expression.hpp"
#include "util/stack.hpp"

namespace hstdev::audit {
namespace {

// Without its prefix, __builtin_return differs from the statement only by the space.
bool is_builtin_return(tokens code) {
  return code.size() > 1 && code[0] == "return" &&
         code[0].text.data() + code[0].text.size() == code[1].text.data();
}

class c_statement_reader {
 public:
  c_statement_reader(symbol& owner, side_code& code, c_types& types)
      : body_(owner.body = {}),
        out_(body_),
        types_(types),
        expressions_(code, types, out_, [this](tokens braces) { statement(braces); }) {
    out_.add_block();
  }

  void read_function(const type& signature, tokens braces) {
    result_type_ = signature.target;
    for (const member& each : signature.members) {
      expressions_.locals[each.name] = {out_.add_parameter(each.name, each.of).address(), each.of,
                                        true};
    }
    statement(braces);
    out_.emit({}, operation::leave, {});
    for (const auto& [name, target] : labels_) {
      if (!target.is_defined) throw unreadable("it lacks the label " + std::string(name));
    }
  }

  void read_initialiser(tokens code) {
    out_.emit({}, operation::leave, {expressions_.read_value(code)});
  }

 private:
  struct label_block {
    std::size_t index;
    bool is_defined = false;
  };

  struct open_switch {
    std::size_t head;
    bool has_default = false;
  };

  void flow_into(std::size_t next) {
    out_.current().edges.push_back({next});
    out_.continue_in(next);
  }

  // Ends the block with a branch, and goes on where the condition holds.
  void enter_if(tokens condition, std::size_t otherwise) {
    const operand value =
        condition.empty() ? operand::number(1) : expressions_.read_value(condition);
    const std::size_t then = out_.add_block();
    out_.current().branch(value, then, otherwise);
    out_.continue_in(then);
  }

  // Removes one statement from the front of `code`.
  void statement(tokens& code) {
    const nesting_level level(depth_);
    while (label(code)) {
    }
    if (code.empty()) throw unreadable("a statement is missing");
    out_.where = code.front().where;
    if (code.front() == "{") {
      compound(take_group(code));
    } else if (skip(code, "if")) {
      if_statement(code);
    } else if (skip(code, "while")) {
      loop(take_group(code), {}, code);
    } else if (skip(code, "for")) {
      for_statement(code);
    } else if (skip(code, "do")) {
      do_statement(code);
    } else if (skip(code, "switch")) {
      switch_statement(code);
    } else {
      simple_statement(take_until(code, ";"));
    }
  }

  void compound(tokens code) {
    const std::size_t outer = hidden_.size();
    while (!code.empty()) statement(code);
    for (; hidden_.size() > outer; hidden_.pop_back()) {
      const auto& [name, meaning] = hidden_.back();
      if (meaning) {
        expressions_.locals[name] = *meaning;
      } else {
        expressions_.locals.erase(name);
      }
    }
  }

  label_block& label_named(std::string_view name) {
    const auto known = labels_.find(name);
    return known != labels_.end() ? known->second : labels_[name] = {out_.add_block()};
  }

  bool label(tokens& code) {
    if (code.size() < 2 || (code[0] != "case" && code[1] != ":") || !code[0].is_name())
      return false;
    tokens name = take_until(code, ":");
    if (name[0] != "case" && name[0] != "default") {
      label_block& target = label_named(name[0].text);
      target.is_defined = true;
      flow_into(target.index);
      return true;
    }

    if (!switch_) throw unreadable("a case stands outside a switch");
    edge taken{out_.add_block(), edge::kind::otherwise};
    if (skip(name, "case")) {
      const operand low = expressions_.read_value(take_until(name, "..."));
      const operand high = name.empty() ? low : expressions_.read_value(name);
      const bool is_known = low.is == operand::kind::number && high.is == operand::kind::number;
      taken = {taken.to, is_known ? edge::kind::in_range : edge::kind::always, low.value,
               high.value};
    } else {
      switch_->has_default = true;
    }
    body_.blocks[switch_->head].edges.push_back(taken);
    flow_into(taken.to);
    return true;
  }

  void simple_statement(tokens code) {
    if (code.empty() || code[0] == "__copy_param") return;
    if (is_one_of(code[0].text, {"break", "continue"})) throw unreadable("it jumps without a goto");
    if (skip(code, "goto")) {
      if (code.size() != 1) throw unreadable("a goto has no label");
      flow_into(label_named(code.front().text).index);
      out_.continue_in(out_.add_block());
    } else if (!is_builtin_return(code) && skip(code, "return")) {
      out_.emit({}, operation::leave,
                {code.empty() ? operand{} : expressions_.read_value(code, result_type_)});
      out_.continue_in(out_.add_block());
    } else if (is_one_of(code[0].text, {"asm", "__asm", "__asm__"})) {
      asm_statement(code);
    } else if (expressions_.starts_type(code) ||
               (code.size() > 1 && code[0].is_name() && (code[1].is_name() || code[1] == "*"))) {
      declaration(code);
    } else {
      expressions_.read(code);
    }
  }

  void declaration(tokens code) {
    const tokens head = take_until(code, "=");
    const member declared = types_.read_declaration(head);
    const std::string_view name = declared.name;
    const type* of = declared.of;
    if (name.empty() || has(head, "typedef")) return;

    const auto outer = expressions_.locals.find(name);
    hidden_.emplace_back(
        name, outer == expressions_.locals.end() ? std::nullopt : std::optional(outer->second));
    const operand local = out_.add_variable(name, of);
    expressions_.locals[name] = {local.address(), of, true};
    if (!code.empty()) out_.emit(local, operation::copy, {expressions_.read_value(code, of)});
    // A static local is set by other calls and threads too, unless it is a constant that nvcc has
    // made.
    if ((has(head, "static") || has(head, "extern")) &&
        (code.empty() || !name.starts_with("__T"))) {
      out_.emit(local, operation::compute, {});
    }
  }

  // asm volatile("text" : "=r"(output) : "r"(input) : "clobbered")
  void asm_statement(tokens code) {
    while (!code.empty() && code.front().is_name()) take_group(code);
    tokens sections = take_group(code);
    std::string text;
    for (const token& part : take_until(sections, ":")) text += part.text;
    const auto operands_of = [](tokens section) {
      std::vector<tokens> operands;
      while (!section.empty()) {
        const bool is_operand = section.front() == "(";
        const tokens group = take_group(section);
        if (is_operand) operands.push_back(group);
      }
      return operands;
    };
    const std::vector<tokens> outputs = operands_of(take_until(sections, ":"));
    std::vector<operand> inputs;
    for (const tokens each : operands_of(take_until(sections, ":"))) {
      inputs.push_back(expressions_.read_value(each));
      const std::string as_address = "[%" + std::to_string(outputs.size() + inputs.size() - 1);
      if ((contains(text, as_address + ']') || contains(text, as_address + '+')) &&
          !contains(text, "prefetch") && !contains(text, "@")) {
        out_.compute(operation::load, {inputs.back()});
      }
    }
    inputs.push_back({operand::kind::thread_index});
    const operand result = out_.compute(operation::compute, std::move(inputs));
    for (const tokens each : outputs)
      out_.store(expressions_.read(each).value, operation::copy, {result});
  }

  void if_statement(tokens& code) {
    const std::size_t otherwise = out_.add_block();
    enter_if(take_group(code), otherwise);
    statement(code);
    if (!skip(code, "else")) {
      flow_into(otherwise);
      return;
    }
    const std::size_t end = out_.add_block();
    flow_into(end);
    out_.continue_in(otherwise);
    statement(code);
    flow_into(end);
  }

  void loop(tokens condition, tokens step, tokens& code) {
    const std::size_t head = out_.add_block();
    const std::size_t end = out_.add_block();
    flow_into(head);
    enter_if(condition, end);
    statement(code);
    simple_statement(step);
    flow_into(head);
    out_.continue_in(end);
  }

  void for_statement(tokens& code) {
    tokens head = take_group(code);
    simple_statement(take_until(head, ";"));
    const tokens condition = take_until(head, ";");
    loop(condition, head, code);
  }

  void do_statement(tokens& code) {
    const std::size_t head = out_.add_block();
    const std::size_t end = out_.add_block();
    flow_into(head);
    statement(code);
    if (!skip(code, "while")) throw unreadable("a do has no while");
    enter_if(take_until(code, ";"), end);
    flow_into(head);
    out_.continue_in(end);
  }

  void switch_statement(tokens& code) {
    const operand selector = expressions_.read_value(take_group(code));
    out_.current().selector = selector;
    const auto outer = std::exchange(switch_, open_switch{out_.current_index()});
    out_.continue_in(out_.add_block());
    statement(code);
    const std::size_t end = out_.add_block();
    flow_into(end);
    if (const auto inner = std::exchange(switch_, outer); inner && !inner->has_default) {
      body_.blocks[inner->head].edges.push_back({end, edge::kind::otherwise});
    }
  }

  function_body& body_;
  body_builder out_;
  c_types& types_;
  c_expression_reader expressions_;
  const type* result_type_ = nullptr;
  std::vector<std::pair<std::string_view, std::optional<c_term>>> hidden_;  // by inner locals
  std::unordered_map<std::string_view, label_block> labels_;
  std::optional<open_switch> switch_;
  std::size_t depth_ = 0;
};

}  // namespace

void read_c_function(symbol& function, tokens braces, side_code& code, c_types& types) {
  if (!is_a(type::kind::function, function.of)) {
    throw unreadable("it defines " + function.name + " in an unknown way");
  }
  c_statement_reader(function, code, types).read_function(*function.of, braces);
}

void read_c_initialiser(symbol& variable, tokens initialiser, side_code& code, c_types& types) {
  c_statement_reader(variable, code, types).read_initialiser(initialiser);
}

}  // namespace hstdev::audit
