// Reads a function of LLVM IR.

#pragma once

#include <string_view>

#include "model/symbol.hpp"
#include "read/host/llvm_places.hpp"
#include "read/host/llvm_types.hpp"

namespace hstdev::audit {

// `parameters` stood in parentheses, and `lines` in braces.
void read_llvm_function(symbol& function, std::string_view parameters, std::string_view lines,
                        side_code& code, llvm_places& places, llvm_types& types);

}  // namespace hstdev::audit
