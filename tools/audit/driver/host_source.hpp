// Analyses a C or C++ source, from a dump of its compiler.

#pragma once

#include <filesystem>

#include "driver/compiler.hpp"
#include "driver/options.hpp"
#include "driver/plan.hpp"
#include "model/unit_summary.hpp"

namespace hstdev::audit {

// The steps of a command that does not run nvcc. They have no source unless it is GCC's or clang's,
// and makes an object of C or C++.
plan plan_of_host_compiler(const command& compiler, compiler_kind kind);

// The compile has succeeded. A source that cannot be read fails no build: it counts as unknown
// code.
unit_summary analyse_host_source(const host_source& source, const plan& steps, const options& given,
                                 const std::filesystem::path& scratch);

}  // namespace hstdev::audit
