// A function's code, in the one form that every reader gives: blocks of simple instructions.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "model/places.hpp"
#include "model/type.hpp"

namespace hstdev::audit {

struct symbol;

struct operand {
  enum class kind : unsigned char {
    unknown,
    thread_index,  // unknown, and not the same in each thread of a kernel
    number,
    variable,
    variable_address,
    symbol_address,
  };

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
  element,  // the address of a[b]
  offset,   // the address a, moved by b bytes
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
  mask,     // a & b
  compute,  // anything else
};

inline bool is_comparison(operation does) {
  return does >= operation::equal && does <= operation::greater_or_equal;
}

// Of a load or a store that may go on to the end of the object.
inline constexpr std::int64_t unknown_size = -1;

struct instruction {
  operation does;
  operand result;  // a variable, or unknown if there is none
  std::vector<operand> operands;
  place where;
  // What the compiler's file says of a member, an element, a load or a store. GCC names members,
  // LLVM counts bytes, and device code has types.
  std::string_view member_name{};
  std::int64_t number = 0;   // with GCC the member's number; with LLVM its offset, or else a size
  const type* of = nullptr;  // the member's class; otherwise the type of the element or value

  // Null unless it is a direct call.
  symbol* callee() const { return does == operation::call ? operands.front().target : nullptr; }
};

struct edge {
  enum class kind : unsigned char { always, in_range, otherwise };

  std::size_t to;
  kind taken = kind::always;
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool is_exceptional = false;

  friend auto fields_of(edge& it) {
    return std::tie(it.to, it.taken, it.low, it.high, it.is_exceptional);
  }
};

// Whether `next`, which is one of `edges`, is taken when their selector has that value.
inline bool is_taken(const edge& next, const std::vector<edge>& edges, std::int64_t selected) {
  const auto holds_it = [&](const edge& each) {
    return each.taken == edge::kind::in_range && each.low <= selected && selected <= each.high;
  };
  return next.taken == edge::kind::always ||
         (next.taken == edge::kind::otherwise ? std::ranges::none_of(edges, holds_it)
                                              : holds_it(next));
}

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

  // Those of all its blocks.
  auto instructions() const {
    std::vector<std::reference_wrapper<const instruction>> all;
    for (const block& each : blocks)
      all.insert(all.end(), each.instructions.begin(), each.instructions.end());
    return all;
  }

  // For each variable, whether the code takes its address.
  std::vector<bool> addresses_taken() const {
    std::vector<bool> is_taken(variables.size());
    for (const instruction& step : instructions()) {
      for (const operand given : step.operands) {
        if (given.is == operand::kind::variable_address) is_taken[given.index()] = true;
      }
    }
    return is_taken;
  }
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
        instruction{does, result, std::move(operands), where});
  }

  // Into a new temporary.
  operand compute(operation does, std::vector<operand> operands) {
    return emit(add_variable(), does, std::move(operands)).result;
  }

  instruction& member(operand object, std::string_view name) {
    instruction& added = emit(add_variable(), operation::member, {object});
    added.member_name = name;
    return added;
  }

  // A variable is used as a value where it can be, so its address shows only if code takes that.
  operand load(operand address, const type* of = nullptr) {
    if (address.is == operand::kind::variable_address) return address.content();
    instruction& added = emit(add_variable(), operation::load, {address});
    added.of = of;
    return added.result;
  }

  void store(operand address, operation does, std::vector<operand> operands,
             const type* of = nullptr) {
    if (address.is == operand::kind::variable_address) {
      emit(address.content(), does, std::move(operands));
    } else {
      const operand value =
          does == operation::copy ? operands.front() : compute(does, std::move(operands));
      emit({}, operation::store, {address, value}).of = of;
    }
  }

  // As memcpy does or, without a source, memset.
  void copy_bytes(operand target, const operand* source, operand count) {
    const std::int64_t size = count.is == operand::kind::number ? count.value : unknown_size;
    operand bytes;
    if (source != nullptr) emit(bytes = add_variable(), operation::load, {*source}).number = size;
    emit({}, operation::store, {target, bytes}).number = size;
  }

 private:
  function_body& body_;
  std::size_t current_ = 0;
};

}  // namespace hstdev::audit
