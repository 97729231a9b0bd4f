// Which compiler a command runs, behind whatever launchers it has.

#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "util/process.hpp"

namespace hstdev::audit {

enum class compiler_kind : unsigned char { nvcc, gcc, clang, linker, other };

// Each program that the word can mean, in the order of PATH and with its links followed.
std::vector<std::filesystem::path> programs_named(const std::string& word);

// Where that launcher stands in the command. A link with the compiler's name may lead to it too.
std::optional<std::size_t> find_launcher(const command& compiler, std::string_view name);

// Nothing for a wrapper whose name does not tell, such as mpicxx.
std::optional<compiler_kind> kind_by_name(const command& compiler);

// Asks such a wrapper for its version. Whatever is given a CUDA source counts as nvcc, unless it is
// clang, so that no such compile passes unchecked.
compiler_kind identify(const command& compiler);

}  // namespace hstdev::audit
