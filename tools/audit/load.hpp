// Reads the files that nvcc has left of one source.

#ifndef HSTDEV_AUDIT_LOAD_HPP
#define HSTDEV_AUDIT_LOAD_HPP

#include <filesystem>

#include "plan.hpp"
#include "program.hpp"

namespace hstdev::audit {

// Compiles the host code once more, in `scratch`, and with `environment`.
program load_program(const unit& source, source_files& files, const command& environment,
                     const std::filesystem::path& scratch);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_LOAD_HPP
