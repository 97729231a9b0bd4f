// Reads the symbol table at the head of GCC's dump.

#pragma once

#include <string_view>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

// What the table says of a function with a body.
struct gcc_function {
  symbol* function;
  std::vector<const symbol*> callees;  // one for each call
  std::vector<const symbol*> mentions;
};

// Removes the table from the front of `text`, and adds its symbols to `code`. Returns the functions
// in the order in which their bodies follow.
std::vector<gcc_function> take_gcc_symbols(std::string_view& text, side_code& code);

}  // namespace hstdev::audit
