#include "read/host/gimple_operand.hpp"

#include <utility>

#include "util/stack.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Whatever is declared ends in `D.` and its number. Temporaries such as `_1` have none.
std::string_view without_number(std::string_view spelling) {
  const std::size_t start = spelling.rfind("D.");
  const bool has_number = start != std::string_view::npos && number_in(spelling.substr(start + 2));
  return has_number ? trim(spelling.substr(0, start)) : spelling;
}

bool is_gimple_name_character(char c) { return is_word_character(c) || c == '.' || c == '#'; }

// A name holds dots too, so it is the number that ends it.
std::string_view take_gimple_name(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size()) {
    // GCC keeps its own names apart by a final space, as in `__for_range D.12`.
    const std::size_t mark = size + (size > 0 && text[size] == ' ' ? 1 : 0);
    const std::string_view rest = text.substr(mark);
    if (rest.size() > 2 && rest.starts_with("D.") && is_digit(rest[2])) {
      size = std::min(text.find_first_not_of("0123456789", mark + 2), text.size());
      if (!starts_with_one_of(text.substr(size), {"_", "D."})) break;
    } else if (is_gimple_name_character(text[size])) {
      ++size;
    } else {
      break;
    }
  }
  return take(text, size);
}

void expect_in_gimple(std::string_view& text, std::string_view mark) {
  if (!skip(text, mark)) throw unreadable("an operand lacks its " + in_quotes(mark));
}

}  // namespace

std::string_view take_gimple_place(std::string_view& text) {
  if (!text.starts_with('[')) return {};
  // A file's name may hold brackets, and newer versions add ` discrim 1`.
  for (auto end = text.find("] "); end != std::string_view::npos; end = text.find("] ", end + 1)) {
    const std::string_view inside = text.substr(1, end - 1);
    const std::size_t column = inside.rfind(':');
    if (column == std::string_view::npos || !is_digit(inside.back())) continue;
    take(text, end + 2);
    return inside.substr(0, column);
  }
  return {};
}

void gimple_operand_reader::declare(std::string_view declaration, bool is_parameter) {
  if (starts_with_one_of(declaration, {"static ", "extern "})) return;
  declaration = before(before(declaration, " [value-expr"), " = ");
  // Both the type and the name may be followed by bounds, and those may hold spaces.
  std::string_view head = declaration;
  while (head.ends_with(']') && contains(head, "[")) head = head.substr(0, head.rfind('['));
  const std::size_t last_word = head.rfind(' ');
  std::string_view rest = declaration.substr(last_word + 1);
  const std::string_view name = take_gimple_name(rest);
  const type* of = type_in(declaration.substr(0, last_word));
  if (rest.starts_with('[')) of = code_.types().add(type::kind::array, of);

  locals_[name] = is_parameter ? out_.add_parameter(without_number(name), of)
                               : out_.add_variable(without_number(name), of);
}

// As in `const struct tileD.12 * const`.
const type* gimple_operand_reader::type_in(std::string_view spelling) {
  const type* of = nullptr;
  if (contains(spelling, "(*")) {
    return code_.types().add(type::kind::pointer, code_.types().add(type::kind::function));
  }
  while (!spelling.empty()) {
    const std::string_view word = take_until_blank(spelling);
    if (word == "struct" || word == "union") {
      type* record = code_.types().add(type::kind::record, nullptr,
                                       without_number(take_until_blank(spelling)));
      record->is_union = word == "union";
      of = record;
    } else if (word == "*" || word == "&") {
      type* pointer = code_.types().add(type::kind::pointer, of);
      pointer->is_reference = word == "&";
      of = pointer;
    }
  }
  return of;
}

operand gimple_operand_reader::take_value(std::string_view& list) {
  return value_of(take_whole(list));
}

operand gimple_operand_reader::take_address(std::string_view& list) {
  const term target = take_whole(list);
  return target.is_object ? target.value : operand{};
}

// Of a form that is not known, such as a comparison within a choice, only the parts count.
gimple_operand_reader::term gimple_operand_reader::take_whole(std::string_view& list) {
  const term first = take_term(list);
  if (list.empty() || skip(list, ", ")) return first;
  std::vector<operand> parts{value_of(first)};
  while (!list.empty() && !skip(list, ", ")) {
    const std::size_t left = list.size();
    parts.push_back(value_of(take_term(list)));
    if (list.size() == left) take(list, 1);
  }
  return {out_.compute(operation::compute, std::move(parts))};
}

gimple_operand_reader::term gimple_operand_reader::take_term(std::string_view& text) {
  const nesting_level level(depth_);
  while (!take_gimple_place(text).empty()) {
  }
  if (skip(text, "&")) return {take_term(text).value};
  if (!skip(text, "*")) return take_postfix(take_primary(text), text);
  // Only a local can be dereferenced. Before a symbol, the star marks a name that is given with
  // asm.
  const term inner = take_term(text);
  return inner.value.is == operand::kind::variable_address ? term{value_of(inner), true} : inner;
}

gimple_operand_reader::term gimple_operand_reader::take_primary(std::string_view& text) {
  if (text.empty()) return {};
  if (text.starts_with('"')) {
    const std::string_view literal = take(text, group_size(text));
    symbol& data = code_[literal];
    data.is = role::data;
    data.text = literal.substr(1, literal.size() - 2);
    return {operand::address_of(data)};
  }
  if (text.starts_with('(') || text.starts_with('{')) {
    std::string_view inside = take(text, group_size(text));
    const bool is_list = inside.starts_with('{');
    inside = inside.substr(1, inside.size() - 2);
    if (!is_list) return take_whole(inside);
    std::vector<operand> elements;
    while (!inside.empty() && !inside.starts_with("CLOBBER"))
      elements.push_back(take_value(inside));
    if (elements.empty()) return {operand::number(0)};
    return {out_.compute(operation::compute, std::move(elements))};
  }
  if (is_digit(text.front()) || text.front() == '-') {
    std::string_view digits = take(text, text.find_first_not_of("0123456789+-.e", 1));
    skip(text, "B");
    const auto number = number_in(digits);
    return {number ? operand::number(*number) : operand{}};
  }
  if (skip(text, "<retval>")) return named("<retval>");
  if (starts_with_one_of(text, {"MEM[", "MEM <"})) return take_memory(text);
  if (skip(text, "OBJ_TYPE_REF(")) {
    const term function = take_term(text);
    text = after(after(text, "->"), ")");
    return function;
  }
  if (skip(text, "VIEW_CONVERT_EXPR<")) {
    take(text, text.find(">("));
    expect_in_gimple(text, ">");
    return take_primary(text);
  }

  const std::string_view name = take_gimple_name(text);
  if (name.empty() || name == "NULL") return {};
  if (!name.ends_with("_EXPR") && name != "BIT_FIELD_REF") return named(name);
  // A part of an object: REALPART_EXPR <a>, or BIT_FIELD_REF <a, 8, 0>.
  expect_in_gimple(text, " <");
  const term whole = take_term(text);
  text = after(text, ">");
  return whole.is_object ? term{out_.member(whole.value, name).result, true} : term{};
}

// MEM[(type *)pointer + 8B], or MEM <type> [(type *)pointer]
gimple_operand_reader::term gimple_operand_reader::take_memory(std::string_view& text) {
  take(text, text.find("[("));
  expect_in_gimple(text, "[");
  take(text, group_size(text));
  operand address = value_of(take_term(text));
  operand distance = operand::number(0);
  if (skip(text, " + ")) distance = value_of(take_term(text));
  take(text, text.find(']'));
  expect_in_gimple(text, "]");
  return {out_.compute(operation::offset, {address, distance}), true};
}

gimple_operand_reader::term gimple_operand_reader::take_postfix(term base, std::string_view& text) {
  for (bool is_in_array = false;;) {
    if (const bool is_arrow = skip(text, "->"); is_arrow || skip(text, ".")) {
      base = {member_of(is_arrow ? value_of(base) : base.value, take_gimple_name(text)), true};
    } else if (text.starts_with('[')) {
      std::string_view index = take(text, group_size(text)).substr(1);
      operand position = value_of(take_term(index));
      // A second index counts smaller elements than the first.
      if (std::exchange(is_in_array, true)) position = out_.compute(operation::compute, {position});
      base = {out_.compute(operation::element, {base.value, position}), true};
    } else if (text.starts_with('{')) {
      take(text, group_size(text));  // the bounds of an array of variable size
    } else {
      return base;
    }
  }
}

// A base has only its number.
operand gimple_operand_reader::member_of(operand object, std::string_view spelling) {
  const std::string_view name = without_number(spelling);
  instruction& added = out_.member(object, name.starts_with("_vptr.") ? vtable_pointer_name : name);
  added.number = number_in(spelling.substr(spelling.rfind('.') + 1)).value_or(0);
  return added.result;
}

gimple_operand_reader::term gimple_operand_reader::named(std::string_view spelling) {
  auto local = locals_.find(spelling);
  if (local == locals_.end()) {
    const std::string_view name = without_number(spelling);
    if (symbol* global = name == spelling ? nullptr : code_.find(name)) {
      // A function's address is written without an ampersand.
      return {operand::address_of(*global), !is_a(type::kind::function, global->of)};
    }
    local = locals_.emplace(spelling, out_.add_variable(name)).first;
  }
  return {local->second.address(), true};
}

}  // namespace hstdev::audit
