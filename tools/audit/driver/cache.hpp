// Compiler caches. On a miss ccache runs a second audit, and stores the object with its summary.
// The first audit reports from that summary, so a hit gives the same result as a miss.

#pragma once

#include <optional>

#include "driver/compiler.hpp"
#include "driver/options.hpp"

namespace hstdev::audit {

// The options of the first audit, if ccache has started this one.
std::optional<command> take_options_from_before_cache();

// Returns the exit status, or nothing if the command has to run without a cache.
std::optional<int> compile_through_ccache(const options& given, compiler_kind kind);

// Runs in place of the `nvcc -E` whose output ccache hashes. That is the device pass for one
// architecture, and would show no edit of what only the host or another architecture compiles.
int preprocess_every_pass(const command& preprocessor);

// sccache cannot run a second audit, and compiles for real when it is asked for a dry run.
void bypass_sccache(command& compiler);

}  // namespace hstdev::audit
