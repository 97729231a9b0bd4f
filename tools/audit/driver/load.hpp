// Gathers what nvcc and the host compiler have written of one source, and reads it.

#pragma once

#include <filesystem>

#include "checks/warning_matcher.hpp"
#include "driver/plan.hpp"
#include "model/program.hpp"

namespace hstdev::audit {

// Writes the file for GCC's option -specs that makes the compile dump the host's code. Nothing with
// clang.
std::optional<std::filesystem::path> write_dump_specs(const plan& steps,
                                                      const std::filesystem::path& scratch);

// The options that make nvcc's own compile dump the host's code into `scratch`.
command options_to_dump(const plan& steps, const std::filesystem::path& scratch);

// If the compile has written no dump, as clang's cannot, this runs the host's step again. A
// std::runtime_error says why the source cannot be analysed.
program load_program(const unit& source, const plan& steps, source_files& files,
                     const warning_matcher& warnings, const std::filesystem::path& scratch);

program load_host_source(const host_source& source, const plan& steps, source_files& files,
                         const std::filesystem::path& scratch);

}  // namespace hstdev::audit
