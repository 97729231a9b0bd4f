// Reads a function of LLVM IR.

#ifndef HSTDEV_AUDIT_READ_HOST_LLVM_FUNCTION_HPP
#define HSTDEV_AUDIT_READ_HOST_LLVM_FUNCTION_HPP

#include <string_view>
#include <vector>

#include "model/symbol.hpp"
#include "read/host/llvm_places.hpp"

namespace hstdev::audit {

// Removes `name` or `"a name"` from the front of `text`, as they follow `@` and `%`.
std::string_view take_llvm_name(std::string_view& text);

// The symbols that `text` names with `@`. `code` has all of the module's.
std::vector<symbol*> llvm_symbols_in(std::string_view text, const side_code& code);

// `parameters` stood in parentheses, and `lines` in braces.
void read_llvm_function(symbol& function, std::string_view parameters, std::string_view lines,
                        side_code& code, llvm_places& places);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_HOST_LLVM_FUNCTION_HPP
