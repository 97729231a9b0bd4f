// Reads the operands in GCC's dump of a function, such as `[a.cu:3:9] &thisD.12->sizeD.7`.

#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

// Removes a place such as `[a.cu:3:9] `, if `text` starts with one, and returns `a.cu:3`.
std::string_view take_gimple_place(std::string_view& text);

class gimple_operand_reader {
 public:
  gimple_operand_reader(side_code& code, body_builder& out) : code_(code), out_(out) {}

  // Reads `intD.9 * nameD.12`.
  void declare(std::string_view declaration, bool is_parameter);

  // Each of these removes one operand from the front of a list, with the comma after it.
  operand take_value(std::string_view& list);
  operand take_address(std::string_view& list);  // of what is assigned to; unknown for NULL

 private:
  struct term {
    operand value;  // of an object, its address
    bool is_object = false;
  };

  operand value_of(term given) { return given.is_object ? out_.load(given.value) : given.value; }
  term take_whole(std::string_view& list);
  term take_term(std::string_view& text);
  term take_primary(std::string_view& text);
  term take_memory(std::string_view& text);
  term take_postfix(term base, std::string_view& text);
  operand member_of(operand object, std::string_view spelling);
  term named(std::string_view spelling);
  const type* type_in(std::string_view spelling);

  side_code& code_;
  body_builder& out_;
  std::unordered_map<std::string_view, operand> locals_;
  std::size_t depth_ = 0;
};

}  // namespace hstdev::audit
