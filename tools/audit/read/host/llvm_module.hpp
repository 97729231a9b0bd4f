// Reads the LLVM IR that clang's front end gives, before any pass has run.

#pragma once

#include <array>
#include <string>

#include "model/symbol.hpp"

namespace hstdev::audit {

// The options for that IR, with the names of locals, and the names of files as they are spelled.
inline constexpr std::array llvm_module_options{"-S",
                                                "-emit-llvm",
                                                "-Xclang",
                                                "-disable-llvm-passes",
                                                "-gline-tables-only",
                                                "-fno-discard-value-names",
                                                "-fdebug-compilation-dir=."};

side_code read_llvm_module(std::string text, source_files& files);

}  // namespace hstdev::audit
