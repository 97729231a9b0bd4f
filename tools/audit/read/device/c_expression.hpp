// Turns the expressions of device code into instructions.

#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>

#include "model/symbol.hpp"
#include "read/device/c_types.hpp"

namespace hstdev::audit {

// An expression's result: a value, or an object that has not been read yet.
struct c_term {
  operand value;  // of an object, its address
  const type* of = nullptr;
  bool is_object = false;
};

class c_expression_reader {
 public:
  // `read_block` is for the statements in `({ ... })`.
  c_expression_reader(side_code& code, c_types& types, body_builder& out,
                      std::function<void(tokens)> read_block)
      : code_(code), types_(types), out_(out), read_block_(std::move(read_block)) {}

  std::unordered_map<std::string_view, c_term> locals;

  // A local may have the name of a type.
  bool starts_type(tokens code) const {
    return types_.starts_type(code) && !locals.contains(code.front().text);
  }

  c_term read(tokens code);
  operand read_value(tokens code, const type* as = nullptr) { return value_of(read(code), as); }

 private:
  operand value_of(c_term term, const type* as = nullptr);

  // Each of these removes what it reads from the front of `code`.
  c_term assignment(tokens& code);
  c_term conditional(c_term condition, tokens& code);
  c_term binary(tokens& code, int weakest);
  c_term short_circuit(c_term left, bool is_and, tokens& code, int strength);
  c_term unary(tokens& code);
  c_term cast(tokens& code);
  c_term primary(tokens& code);
  c_term postfix(c_term term, tokens& code);

  c_term named(std::string_view name);
  c_term arithmetic(std::string_view sign, c_term left, c_term right);
  c_term modify(c_term object, std::string_view sign, c_term by);
  c_term member_of(c_term object, std::string_view name);
  c_term call(c_term callee, tokens arguments);
  c_term braces(tokens elements);

  side_code& code_;
  c_types& types_;
  body_builder& out_;
  std::function<void(tokens)> read_block_;
  std::size_t depth_ = 0;
  bool reads_vtable_ = false;  // of virtual functions, since the last call
};

}  // namespace hstdev::audit
