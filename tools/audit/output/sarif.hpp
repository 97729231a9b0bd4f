// A summary as SARIF 2.1.0, for code scanning.

#pragma once

#include <filesystem>
#include <string>

#include "output/build_report.hpp"

namespace hstdev::audit {

// Paths within `project` are given relative to it.
std::string sarif_of(const build_report& all, const std::filesystem::path& project);

}  // namespace hstdev::audit
