// Compiler caches. ccache runs a second audit on a miss, and keeps the object with its dossier. The
// first audit draws the verdict from that, and so a hit has the same as a miss.

#ifndef HSTDEV_AUDIT_DRIVER_CACHE_HPP
#define HSTDEV_AUDIT_DRIVER_CACHE_HPP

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

// It cannot run a second audit, and compiles for real when it is asked for a dry run.
void bypass_sccache(command& compiler);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_CACHE_HPP
