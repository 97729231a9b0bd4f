// Reads what GCC dumps of a compile before it optimises: the symbols, and then each body in GIMPLE.

#pragma once

#include <string>
#include <string_view>

#include "model/symbol.hpp"

namespace hstdev::audit {

// The option for that dump, to be followed by a file's name. By this pass every symbol has its
// mangled name, and OpenMP's regions are functions.
inline constexpr std::string_view gcc_dump_option =
    "-fdump-ipa-visibility-raw-blocks-lineno-asmname-uid=";

side_code read_gcc_dump(std::string text, source_files& files);

}  // namespace hstdev::audit
