#include "read/device/c_expression.hpp"

#include <utility>

#include "util/stack.hpp"

namespace hstdev::audit {
namespace {

// 0 for what is no binary operator.
int strength_of(std::string_view sign) {
  static const std::unordered_map<std::string_view, int> strengths{
      {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
      {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = strengths.find(sign);
  return found == strengths.end() ? 0 : found->second;
}

operation c_operation(std::string_view sign) {
  static const std::unordered_map<std::string_view, operation> known{
      {"==", operation::equal},
      {"!=", operation::unequal},
      {"<", operation::less},
      {">", operation::greater},
      {"<=", operation::less_or_equal},
      {">=", operation::greater_or_equal},
      {"&", operation::mask}};
  const auto found = known.find(sign);
  return found == known.end() ? operation::compute : found->second;
}

bool points(const type* of) { return is_a(type::kind::pointer, of) || is_a(type::kind::array, of); }
const type* target_of(const type* of) { return of == nullptr ? nullptr : of->target; }

const member* find_member(const type* record, std::string_view name) {
  if (record == nullptr) return nullptr;
  for (const member& each : record->members) {
    const member* found = each.name == name   ? &each
                          : each.name.empty() ? find_member(each.of, name)
                                              : nullptr;
    if (found != nullptr) return found;
  }
  return nullptr;
}

// Parts of the language, and the way in which nvcc writes a constant that is not finite.
bool only_looks_like_a_call(std::string_view word) {
  return is_one_of(word, {"sizeof", "__alignof__", "__builtin_offsetof"}) ||
         starts_with_one_of(word, {"__builtin_va_", "__builtin_huge_val", "__builtin_nan"});
}

// This is how nvcc writes that it copies or clears an object.
bool is_assignment(std::string_view callee) {
  return callee == "memset" || callee.starts_with("__gen_nvvm_mem");
}

// Text that the compiler has made, such as the function's name for an assert.
bool is_generated(std::string_view name) { return skip(name, "__T") && number_in(name); }

bool is_builtin_variable(std::string_view name) {
  return is_one_of(name, {"blockDim", "gridDim", "warpSize"});
}

}  // namespace

c_term c_expression_reader::read(tokens code) {
  if (code.empty()) throw unreadable("an expression is missing");
  c_term last = assignment(code);
  while (skip(code, ",")) last = assignment(code);
  if (!code.empty()) throw unreadable(in_quotes(code.front().text) + " follows an expression");
  return last;
}

operand c_expression_reader::value_of(c_term term, const type* as) {
  // nvcc drops a host variable from device code. That loses nothing if the object has no data, as a
  // tag or a functor. Only its use shows its type.
  const symbol* target = term.value.target;
  if (target != nullptr && target->is == role::undeclared &&
      is_empty_class(term.is_object ? as : target_of(as))) {
    return {};
  }
  const bool decays = is_a(type::kind::array, term.of) || is_a(type::kind::function, term.of);
  return term.is_object && !decays ? out_.load(term.value, term.of) : term.value;
}

c_term c_expression_reader::assignment(tokens& code) {
  const nesting_level level(depth_);
  const c_term left = binary(code, 1);
  if (skip(code, "?")) return conditional(left, code);
  if (code.empty() || !code.front().text.ends_with('=')) return left;

  const std::string_view sign = take_group(code).front().text;
  const c_term right = assignment(code);
  if (sign != "=") return modify(left, sign.substr(0, sign.size() - 1), right);
  const operand value = value_of(right, left.of);
  out_.store(left.value, operation::copy, {value}, left.of);
  return {value, left.of};
}

c_term c_expression_reader::conditional(c_term condition, tokens& code) {
  const operand selector = value_of(condition);
  const operand result = out_.add_variable();
  const std::size_t if_true = out_.add_block();
  const std::size_t if_false = out_.add_block();
  const std::size_t join = out_.add_block();
  out_.current().branch(selector, if_true, if_false);

  const auto finish = [&](c_term arm) {
    out_.emit(result, operation::copy, {value_of(arm)});
    out_.current().edges.push_back({join});
    return arm.of;
  };
  out_.continue_in(if_true);
  c_term first = skip(code, ":") ? c_term{selector, condition.of} : assignment(code);
  while (skip(code, ",")) first = assignment(code);
  skip(code, ":");
  const type* of = finish(first);
  out_.continue_in(if_false);
  const type* other = finish(assignment(code));
  out_.continue_in(join);
  return {result, of != nullptr ? of : other};
}

c_term c_expression_reader::binary(tokens& code, int weakest) {
  c_term left = unary(code);
  while (!code.empty()) {
    const std::string_view sign = code.front().text;
    const int strength = strength_of(sign);
    if (strength < weakest) break;
    take_group(code);
    if (sign == "&&" || sign == "||") {
      left = short_circuit(left, sign == "&&", code, strength);
    } else {
      left = {value_of(left), left.of};
      left = arithmetic(sign, left, binary(code, strength + 1));
    }
  }
  return left;
}

c_term c_expression_reader::short_circuit(c_term left, bool is_and, tokens& code, int strength) {
  const operand selector = value_of(left);
  const operand result = out_.add_variable();
  const std::size_t decided = out_.add_block();
  const std::size_t goes_on = out_.add_block();
  const std::size_t join = out_.add_block();
  out_.current().branch(selector, is_and ? goes_on : decided, is_and ? decided : goes_on);

  out_.continue_in(decided);
  out_.emit(result, operation::copy, {operand::number(is_and ? 0 : 1)});
  out_.current().edges.push_back({join});
  out_.continue_in(goes_on);
  out_.emit(result, operation::unequal, {value_of(binary(code, strength + 1)), operand::number(0)});
  out_.current().edges.push_back({join});
  out_.continue_in(join);
  return {result};
}

c_term c_expression_reader::unary(tokens& code) {
  if (code.empty()) throw unreadable("an expression ends early");
  // The file does not declare the compiler's own types, but no expression ends in a star.
  const bool is_cast = code[0] == "(" && code[0].extent <= code.size() &&
                       (starts_type(code.subspan(1)) || code[code[0].extent - 2] == "*");
  if (is_cast) return cast(code);
  const std::string_view sign = code[0].text;
  if (only_looks_like_a_call(sign)) {
    take_group(code);
    take_group(code);
    return postfix({}, code);
  }
  if (!is_one_of(sign, {"&", "*", "!", "-", "+", "~", "++", "--", "__extension__"})) {
    return postfix(primary(code), code);
  }

  const nesting_level level(depth_);
  take_group(code);
  const c_term inner = unary(code);
  if (sign == "&") return {inner.value, types_.pointer_to(inner.of)};
  if (sign == "*") return {value_of(inner), points(inner.of) ? inner.of->target : inner.of, true};
  if (sign == "++" || sign == "--") return modify(inner, "+", {});
  if (sign == "__extension__") return inner;
  if (sign == "!") return {out_.compute(operation::equal, {value_of(inner), operand::number(0)})};
  return {out_.compute(operation::compute, {value_of(inner)})};
}

c_term c_expression_reader::cast(tokens& code) {
  const nesting_level level(depth_);
  const tokens name = take_group(code);
  const type* to = types_.read_declaration(name).of;
  const c_term inner = unary(code);
  if (name.size() == 1 && name[0] == "void") return {};
  const operand value = value_of(inner, to);
  // An address is not converted, so that a later cast still sees which symbol it belongs to.
  if (value.target != nullptr || value.is == operand::kind::unknown) return {value, to};
  return {out_.emit(out_.add_variable({}, to), operation::convert, {value}).result, to};
}

c_term c_expression_reader::primary(tokens& code) {
  const token& first = code.front();
  const tokens group = take_group(code);
  out_.where = first.where;
  if (first == "{") return braces(group);
  if (first == "(" && starts_with(group, "{")) {
    read_block_(group);
    return {};
  }
  if (first == "(") return read(group);
  if (first.is_name()) return named(first.text);
  if (const auto number = c_number(group)) return {operand::number(*number)};
  if (is_digit(first.text.front())) return {};
  if (!first.text.ends_with('"') && !first.text.ends_with('\'')) {
    throw unreadable(in_quotes(first.text) + " starts an expression");
  }
  while (!code.empty() && code.front().text.ends_with('"')) take_group(code);
  return {};
}

c_term c_expression_reader::postfix(c_term term, tokens& code) {
  while (!code.empty()) {
    if (code[0] == "(") {
      term = call(term, take_group(code));
    } else if (code[0] == "[") {
      const c_term base{value_of(term), term.of};
      const c_term element = arithmetic("[", base, read(take_group(code)));
      term = {element.value, target_of(element.of), true};
    } else if (const bool is_arrow = skip(code, "->"); is_arrow || skip(code, ".")) {
      const tokens name = take_group(code);
      if (name.size() != 1) throw unreadable("a member has no name");
      term = member_of(is_arrow ? c_term{value_of(term), target_of(term.of), true} : term,
                       name.front().text);
    } else if (skip(code, "++") || skip(code, "--")) {
      term = modify(term, "+", {});
    } else {
      break;
    }
  }
  return term;
}

c_term c_expression_reader::named(std::string_view name) {
  if (const auto local = locals.find(name); local != locals.end()) return local->second;
  if (symbol* known = code_.find(name)) return {operand::address_of(*known), known->of, true};
  if (name == "threadIdx" || name == "blockIdx") return {{operand::kind::thread_index}};
  if (types_.is_enumerator(name) || is_builtin_variable(name) || is_generated(name)) return {};
  const bool throws =
      name.starts_with("__throw_setup") || is_one_of(name, {"__throw", "__rethrow"});
  symbol& added = code_[throws ? throw_expression : name];
  added.is = role::undeclared;
  return {operand::address_of(added), nullptr, true};
}

c_term c_expression_reader::arithmetic(std::string_view sign, c_term left, c_term right) {
  if (sign != "-" && points(right.of) && !points(left.of)) {
    if (sign == "+" || sign == "[") std::swap(left, right);
  }
  const bool moves =
      sign == "[" || ((sign == "+" || sign == "-") && points(left.of) && !points(right.of));
  const operand a = value_of(left);
  operand b = value_of(right);
  if (!moves) return {out_.compute(c_operation(sign), {a, b})};
  if (sign == "-") b = out_.compute(operation::compute, {b});
  instruction& moved = out_.emit(out_.add_variable(), operation::element, {a, b});
  moved.of = target_of(left.of);
  return {moved.result, left.of};
}

c_term c_expression_reader::modify(c_term object, std::string_view sign, c_term by) {
  const c_term changed = arithmetic(sign, object, by);
  out_.store(object.value, operation::copy, {changed.value}, object.of);
  return changed;
}

c_term c_expression_reader::member_of(c_term object, std::string_view name) {
  const member* found = find_member(object.of, name);
  const type* of = found == nullptr ? nullptr : found->of;
  if (!object.is_object) {
    if (object.value.is == operand::kind::thread_index) return object;
    if (object.value.is != operand::kind::variable) return {{}, of};
    object.value = object.value.address();
  }
  reads_vtable_ |= name == vtable_pointer_name;
  instruction& selected = out_.member(object.value, name);
  selected.of = object.of;
  return {selected.result, of, true};
}

c_term c_expression_reader::call(c_term callee, tokens arguments) {
  const place where = out_.where;
  const symbol* direct = callee.value.target;
  if (direct != nullptr && direct->name == "__builtin_is_constant_evaluated") {
    return {operand::number(0)};
  }
  const bool is_pointer = is_a(type::kind::pointer, callee.of);
  const type* function = is_pointer ? callee.of->target : callee.of;
  std::vector<operand> operands{is_pointer ? value_of(callee) : callee.value};
  if (std::exchange(reads_vtable_, false) && direct == nullptr) {
    symbol& any = code_["a virtual function"];
    any.is = role::virtual_function;
    out_.emit({}, operation::compute, {operand::address_of(any)});
  }
  for (std::size_t i = 0; !arguments.empty(); ++i) {
    const tokens argument = take_until(arguments, ",");
    // Some built-ins take a type, and the type of an exception is a part of the throw.
    if (starts_type(argument) || (direct != nullptr && direct->name == throw_expression)) {
      continue;
    }
    const bool is_declared = function != nullptr && i < function->members.size();
    operands.push_back(read_value(argument, is_declared ? function->members[i].of : nullptr));
  }
  out_.where = where;
  if (direct != nullptr && operands.size() > 3 && is_assignment(direct->name)) {
    out_.copy_bytes(operands[1], contains(direct->name, "memcpy") ? &operands[2] : nullptr,
                    operands[3]);
    return {operands[1]};
  }
  const operand result = out_.add_variable({}, target_of(function));
  out_.emit(result, operation::call, std::move(operands));
  return {result, target_of(function)};
}

c_term c_expression_reader::braces(tokens elements) {
  std::vector<operand> parts;
  while (!elements.empty()) {
    tokens element = take_until(elements, ",");
    if (starts_with(element, ".") || starts_with(element, "[")) take_until(element, "=");
    if (element.size() > 2 && element[1] == ":") take_until(element, ":");
    const operand part = read_value(element);
    if (part.is != operand::kind::number && part.is != operand::kind::unknown)
      parts.push_back(part);
  }
  return {parts.empty() ? operand{} : out_.compute(operation::compute, std::move(parts))};
}

}  // namespace hstdev::audit
