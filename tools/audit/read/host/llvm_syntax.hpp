// The words of LLVM IR.

#pragma once

#include <string_view>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

// Removes `name` or `"a name"` from the front of `text`, as they follow `@` and `%`.
std::string_view take_llvm_name(std::string_view& text);

// The symbols that `text` names with `@`. `code` has all of the module's.
std::vector<symbol*> llvm_symbols_in(std::string_view text, const side_code& code);

// The last word or, with `opening`, the last such group that no other encloses, and what follows.
std::string_view last_group(std::string_view text, char opening);

// The type that `spelling` starts with.
const type* llvm_type_in(std::string_view spelling, type_store& types);

bool is_llvm_opcode(std::string_view word);
operation llvm_comparison(std::string_view predicate);

}  // namespace hstdev::audit
