// A function's code, in the one form that every reader gives: blocks of simple instructions.

#ifndef HSTDEV_AUDIT_MODEL_BODY_HPP
#define HSTDEV_AUDIT_MODEL_BODY_HPP

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "model/places.hpp"
#include "model/type.hpp"

namespace hstdev::audit {

struct symbol;

struct operand {
  enum class kind : unsigned char { unknown, number, variable, variable_address, symbol_address };

  kind is = kind::unknown;
  std::int64_t value = 0;    // a number, or the index of a variable
  symbol* target = nullptr;  // of a symbol_address

  static operand number(std::int64_t value) { return {kind::number, value}; }
  static operand address_of(symbol& target) { return {kind::symbol_address, 0, &target}; }

  std::size_t index() const { return static_cast<std::size_t>(value); }
  // Each of these turns one way of naming a variable into the other.
  operand address() const { return {kind::variable_address, value}; }
  operand content() const { return {kind::variable, value}; }

  friend bool operator==(const operand&, const operand&) = default;
};

// With the operands a, b and c.
enum class operation : unsigned char {
  copy,     // a
  convert,  // a, as another type
  member,   // the address of a member of *a
  offset,   // the address a, moved by what follows
  load,     // *a
  store,    // *a = b
  call,     // a(b, ...)
  leave,    // return a, if there is one
  choose,   // a ? b : c
  negate,   // !a, where a is 0 or 1
  equal,
  unequal,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  compute,  // anything else
};

struct instruction {
  operation does;
  operand result;  // a variable, or unknown if there is none
  std::vector<operand> operands;
  place where;
  std::string_view member_name;
};

struct edge {
  enum class kind : unsigned char { always, in_range, otherwise };

  std::size_t to;
  kind taken = kind::always;  // or at any time, as by an exception
  std::int64_t low = 0;
  std::int64_t high = 0;
};

struct block {
  std::vector<instruction> instructions;
  operand selector;  // picks among the edges
  std::vector<edge> edges;

  void branch(operand condition, std::size_t if_true, std::size_t if_false) {
    selector = condition;
    edges.push_back({if_false, edge::kind::in_range, 0, 0});
    edges.push_back({if_true, edge::kind::otherwise});
  }
};

// A parameter, a local or a temporary.
struct variable {
  std::string_view name;
  const type* of;
};

struct function_body {
  std::vector<variable> variables;  // the parameters come first
  std::size_t parameter_count = 0;
  std::vector<block> blocks;  // it starts at the first
};

// What the readers write a body with.
class body_builder {
 public:
  explicit body_builder(function_body& body) : body_(body) {}

  place where;  // of the next instruction

  operand add_variable(std::string_view name = {}, const type* of = nullptr) {
    body_.variables.push_back({name, of});
    return {operand::kind::variable, std::ssize(body_.variables) - 1};
  }

  operand add_parameter(std::string_view name, const type* of) {
    ++body_.parameter_count;
    return add_variable(name, of);
  }

  std::size_t add_block() {
    body_.blocks.emplace_back();
    return body_.blocks.size() - 1;
  }

  void continue_in(std::size_t index) { current_ = index; }
  std::size_t current_index() const { return current_; }
  block& current() { return body_.blocks[current_]; }

  instruction& emit(operand result, operation does, std::vector<operand> operands) {
    return current().instructions.emplace_back(
        instruction{does, result, std::move(operands), where, {}});
  }

  // Into a new temporary.
  operand compute(operation does, std::vector<operand> operands) {
    return emit(add_variable(), does, std::move(operands)).result;
  }

  operand member(operand object, std::string_view name) {
    instruction& added = emit(add_variable(), operation::member, {object});
    added.member_name = name;
    return added.result;
  }

  // A variable is used as a value where it can be, so its address shows only if code takes that.
  operand load(operand address) {
    if (address.is == operand::kind::variable_address) return address.content();
    return compute(operation::load, {address});
  }

  void store(operand address, operation does, std::vector<operand> operands) {
    if (address.is == operand::kind::variable_address) {
      emit(address.content(), does, std::move(operands));
    } else {
      const operand value =
          does == operation::copy ? operands.front() : compute(does, std::move(operands));
      emit({}, operation::store, {address, value});
    }
  }

 private:
  function_body& body_;
  std::size_t current_ = 0;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_MODEL_BODY_HPP
