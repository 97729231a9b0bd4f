// Gathers what nvcc and the host compiler have written of one source, and reads it.

#ifndef HSTDEV_AUDIT_DRIVER_LOAD_HPP
#define HSTDEV_AUDIT_DRIVER_LOAD_HPP

#include <filesystem>

#include "checks/witness.hpp"
#include "driver/plan.hpp"
#include "model/program.hpp"

namespace hstdev::audit {

// The file for GCC's option -specs that makes the compile describe the host's code, if it is GCC's.
std::optional<std::filesystem::path> write_dump_specs(const plan& steps,
                                                      const std::filesystem::path& scratch);

// The options that make nvcc's own compile describe the host's code, in `scratch`.
command options_to_describe(const plan& steps, const std::filesystem::path& scratch);

// Where that compile has given no description, as clang's cannot, this runs the host's step again.
// Any std::runtime_error names the cause for which the source cannot be judged.
program load_program(const unit& source, const plan& steps, source_files& files,
                     const witness& warnings, const std::filesystem::path& scratch);

program load_host_source(const host_source& source, const plan& steps, source_files& files,
                         const std::filesystem::path& scratch);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_LOAD_HPP
