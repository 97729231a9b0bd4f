#include "read/host/gcc_dump.hpp"

#include <map>
#include <unordered_set>
#include <utility>

#include "read/host/gcc_symbols.hpp"
#include "read/host/gimple_operand.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// GCC writes ! as ~, and gives a temporary no type by which to tell them apart.
operation gimple_operation(std::string_view code, std::size_t operand_count) {
  static const std::unordered_map<std::string_view, operation> known{
      {"eq_expr", operation::equal},       {"ne_expr", operation::unequal},
      {"lt_expr", operation::less},        {"le_expr", operation::less_or_equal},
      {"gt_expr", operation::greater},     {"ge_expr", operation::greater_or_equal},
      {"nop_expr", operation::convert},    {"convert_expr", operation::convert},
      {"addr_expr", operation::copy},      {"cond_expr", operation::choose},
      {"bit_not_expr", operation::negate}, {"pointer_plus_expr", operation::offset},
      {"bit_and_expr", operation::mask}};
  if (const auto found = known.find(code); found != known.end()) return found->second;
  // The others are named for their only operand, such as var_decl or integer_cst.
  return operand_count == 1 && !code.ends_with("_expr") ? operation::copy : operation::compute;
}

class gimple_function_reader {
 public:
  gimple_function_reader(symbol& function, side_code& code, source_files& files)
      : body_(function.body), files_(files), out_(body_), operands_(code, out_) {}

  // Removes the function from the front of `text`.
  void read(std::string_view& text) {
    const std::size_t opening = text.find(")\n{\n");
    if (opening == std::string_view::npos) throw unreadable("it lacks the body of a function");
    read_parameters(take(text, opening));
    take(text, 4);
    while (text.starts_with("  ")) operands_.declare(before(trim(take_line(text)), ";"), false);
    while (!skip(text, "}\n")) {
      if (text.empty()) throw unreadable("it ends inside a function");
      read_line(text);
    }
    connect_blocks();
  }

 private:
  struct jump {
    std::size_t from;
    edge to;  // with GCC's number of the block
    std::string_view label;
  };

  // `head` lacks the final parenthesis.
  void read_parameters(std::string_view head) {
    std::size_t start = head.size();
    for (int depth = 1; depth > 0;) {
      if (start-- == 0) throw unreadable("a function has no parameters");
      depth += head[start] == ')' ? 1 : head[start] == '(' ? -1 : 0;
    }
    for (const std::string_view each : split_at_commas(head.substr(start + 1))) {
      operands_.declare(each, true);
    }
  }

  void read_line(std::string_view& text) {
    std::string_view line = trim(take_line(text));
    if (skip(line, ";;")) return read_comment(trim(line));
    if (line.empty() || line == "else") return;
    if (body_.blocks.empty()) throw unreadable("a statement stands outside a block");

    const std::string_view where = take_gimple_place(line);
    if (skip(line, "goto <bb ")) return read_goto(take_number(line));
    if (!starts_with_one_of(line, {"gimple_", "GIMPLE_", "#", "//"})) {
      throw unreadable("it has an unknown statement: " + std::string(line.substr(0, 40)));
    }
    move_to(where);
    const std::string_view kind = before(line, " <");
    ends_in_call_ = kind == "gimple_call";
    const std::string_view list = after(line.substr(0, line.rfind('>')), " <");
    if (kind == "gimple_assign") read_assignment(list);
    if (kind == "gimple_call") read_call(list);
    if (kind == "gimple_cond") read_condition(list);
    if (kind == "gimple_switch") read_switch(list);
    if (kind == "gimple_return") read_return(list);
    if (kind == "gimple_label") labels_[before(list, ",")] = out_.current_index();
    if (kind == "gimple_asm") read_asm(text);
  }

  void move_to(std::string_view where) {
    const std::size_t colon = where.rfind(':');
    if (colon == std::string_view::npos) return;
    std::string_view line = where.substr(colon + 1);
    if (where.substr(0, colon) != file_name_) {
      file_name_ = where.substr(0, colon);
      file_ = files_.find(file_name_);
    }
    out_.where = {file_, take_number(line)};
  }

  // Each block has a list of those before it and one of those after it, a line for each.
  void read_comment(std::string_view line) {
    if (skip(line, "basic block ")) {
      const int number = take_number(line);
      return_to(number);
      out_.continue_in(out_.add_block());
      blocks_[number] = out_.current_index();
      pending_gotos_ = 0;
      has_selector_ = false;
    }
    if (skip(line, "pred:")) lists_successors_ = false;
    if (skip(line, "succ:")) lists_successors_ = true;
    if (line = trim(line); line.empty() || !is_digit(line.front())) return;

    unmatched_edges_ += lists_successors_ ? 1 : -1;
    if (lists_successors_ && !has_selector_)
      add_jump({static_cast<std::size_t>(take_number(line))});
  }

  void add_jump(edge to, std::string_view label = {}) {
    jumps_.push_back({out_.current_index(), to, label});
  }

  // A call returns to the next block, unless a goto follows it. It throws to any other.
  void return_to(int number) {
    if (!std::exchange(ends_in_call_, false)) return;
    returns_to_[out_.current_index()] = static_cast<std::size_t>(number);
  }

  // Two follow a condition.
  void read_goto(int target) {
    return_to(target);
    if (pending_gotos_ == 0) return;
    const bool if_true = pending_gotos_-- == 2;
    add_jump(
        {static_cast<std::size_t>(target), if_true ? edge::kind::otherwise : edge::kind::in_range});
    has_selector_ = pending_gotos_ == 0;
  }

  std::vector<operand> values_in(std::string_view list) {
    std::vector<operand> values;
    while (!list.empty() && !is_one_of(list, {"NULL", "NULL, NULL"})) {
      values.push_back(operands_.take_value(list));
    }
    return values;
  }

  void read_assignment(std::string_view list) {
    // It marks the end of a lifetime, and does nothing.
    if (list.starts_with("constructor, ") && contains(list, "{CLOBBER")) return;
    const std::string_view code = before(list, ", ");
    list = after(list, ", ");
    const operand target = operands_.take_address(list);
    std::vector<operand> values = values_in(list);
    const operation does = gimple_operation(code, values.size());
    if (values.empty()) values.emplace_back();
    out_.store(target, does, std::move(values));
  }

  void read_call(std::string_view list) {
    std::vector<operand> values{operands_.take_value(list)};
    const operand target = operands_.take_address(list);
    while (!list.empty()) values.push_back(operands_.take_value(list));
    if (target == operand{}) {
      out_.emit({}, operation::call, std::move(values));
    } else {
      out_.store(target, operation::call, std::move(values));
    }
  }

  void read_condition(std::string_view list) {
    const operation how = gimple_operation(before(list, ", "), 2);
    const operand selector = out_.compute(how, values_in(after(list, ", ")));
    out_.current().selector = selector;
    pending_gotos_ = 2;
  }

  // index, default: <L1> [INV], case 2 ... 4: <L2> [INV]
  void read_switch(std::string_view list) {
    const operand selector = operands_.take_value(list);
    out_.current().selector = selector;
    has_selector_ = true;
    while (!list.empty()) {
      take_gimple_place(list);
      std::string_view values = before(list, ": ");
      edge to{0, edge::kind::otherwise};
      if (skip(values, "case ")) {
        const auto low = number_in(before(values, " ... "));
        const auto high = contains(values, " ... ") ? number_in(after(values, " ... ")) : low;
        to = low && high ? edge{0, edge::kind::in_range, *low, *high} : edge{0};
      }
      const std::string_view label = before(before(after(list, ": "), ", "), " ");
      if (label.empty()) throw unreadable("a case has no label");
      add_jump(to, label);
      list = after(list, ", ");
    }
  }

  void read_return(std::string_view list) { out_.emit({}, operation::leave, values_in(list)); }

  // Its text stands as it is, over any number of lines.
  void read_asm(std::string_view& text) {
    const std::size_t end = text.find("\n    >\n");
    if (end == std::string_view::npos) throw unreadable("an asm statement does not end");
    take(text, end + 7);
    while (text.starts_with("    ")) {
      std::string_view list = trim(take_line(text));
      const bool is_output = skip(list, "OUTPUT: ");
      if (!is_output && !skip(list, "INPUT: ")) continue;
      // Each follows its constraint, and perhaps its name.
      while (contains(list, "\"")) {
        list = after(list, "\" ");
        if (list.starts_with('"')) list = after(list, "\" ");
        if (is_output) {
          out_.store(operands_.take_address(list), operation::compute, {});
        } else {
          out_.compute(operation::compute, {operands_.take_value(list)});
        }
      }
    }
    if (trim(take_line(text)) != ">") throw unreadable("an asm statement does not end");
  }

  void connect_blocks() {
    if (body_.blocks.empty() || unmatched_edges_ != 0)
      throw unreadable("its blocks do not fit together");
    const auto index_in = [](const auto& table, auto key) {
      const auto found = table.find(key);
      if (found == table.end()) throw unreadable("it jumps to a block that it lacks");
      return found->second;
    };
    for (auto [from, next, label] : jumps_) {
      const auto after_call = returns_to_.find(from);
      next.is_exceptional = after_call != returns_to_.end() && after_call->second != next.to;
      next.to =
          label.empty() ? index_in(blocks_, static_cast<int>(next.to)) : index_in(labels_, label);
      body_.blocks[from].edges.push_back(next);
    }
  }

  function_body& body_;
  source_files& files_;
  body_builder out_;
  gimple_operand_reader operands_;
  std::string_view file_name_;
  const source_file* file_ = nullptr;

  std::map<int, std::size_t> blocks_;
  std::map<std::string_view, std::size_t> labels_;
  std::vector<jump> jumps_;
  std::map<std::size_t, std::size_t> returns_to_;  // from a block to GCC's number of the next
  int pending_gotos_ = 0;
  int unmatched_edges_ = 0;
  bool has_selector_ = false;
  bool ends_in_call_ = false;
  bool lists_successors_ = false;
};

// The dump does not give a body's mangled name. Comparing its calls with the symbol table shows
// that it is the right body, and was read in full.
void require_agreement(gcc_function listed) {
  std::vector<const symbol*> callees;
  std::unordered_set<const symbol*> mentions;
  for (const instruction& step : listed.function->body.instructions()) {
    for (const operand given : step.operands) mentions.insert(given.target);
    if (step.callee() != nullptr) callees.push_back(step.callee());
  }
  std::ranges::sort(callees);
  std::ranges::sort(listed.callees);
  // What catches exceptions stands in no statement.
  const auto is_seen = [&](const symbol* used) {
    return mentions.contains(used) || starts_with_one_of(used->name, {"_ZTI", "__gxx_personality"});
  };
  if (callees != listed.callees || !std::ranges::all_of(listed.mentions, is_seen)) {
    throw unreadable("the body of " + listed.function->name + " does not match the symbol table");
  }
}

}  // namespace

side_code read_gcc_dump(std::string text, source_files& files) {
  require_text(text);
  side_code code(side::host, std::move(text));
  std::string_view rest = code.text();
  for (gcc_function& each : take_gcc_symbols(rest, code)) {
    gimple_function_reader(*each.function, code, files).read(rest);
    require_agreement(std::move(each));
  }
  if (!std::ranges::all_of(rest, is_space)) throw unreadable("it has more bodies than functions");
  return code;
}

}  // namespace hstdev::audit
