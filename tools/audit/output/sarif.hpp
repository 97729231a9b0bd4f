// A summary as SARIF 2.1.0, for code scanning.

#ifndef HSTDEV_AUDIT_OUTPUT_SARIF_HPP
#define HSTDEV_AUDIT_OUTPUT_SARIF_HPP

#include <filesystem>
#include <string>

#include "output/summary.hpp"

namespace hstdev::audit {

// Paths within `project` are given relative to it.
std::string sarif_of(const summary& all, const std::filesystem::path& project);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_OUTPUT_SARIF_HPP
