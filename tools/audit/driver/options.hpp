// The command line.

#ifndef HSTDEV_AUDIT_DRIVER_OPTIONS_HPP
#define HSTDEV_AUDIT_DRIVER_OPTIONS_HPP

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/levels.hpp"
#include "util/process.hpp"

namespace hstdev::audit {

// That of <hstdev/version.hpp>, which an installed package keeps elsewhere. A test compares them.
inline constexpr std::string_view release = "0.2.0";

inline constexpr std::string_view usage = R"(Usage: hstdev-audit [OPTION]... nvcc ARGUMENT...
Runs the compile, and fails it for code that confuses host and device.

  --error CHECK    make the findings of a check errors
  --warn CHECK     make them warnings, which keep the object
  --disable CHECK  turn the check off
  --warn-only      make every error a warning, but that of a file which cannot be judged
  --allow PATTERN  pass over callees whose qualified name matches the shell pattern
  --list-checks    show each check with its level
  --version        show the version
  -h, --help       show this text

CHECK is a name or a shell pattern. Of several options for one check, the last wins.
)";

enum class request : unsigned char { compile, help, version, list_checks };

struct options {
  request wants = request::compile;
  levels severity;
  std::vector<std::string> allowed;
  command compiler;  // with its arguments, and perhaps after other launchers
};

// Throws std::invalid_argument for bad usage.
options read_options(std::span<const char* const> arguments);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_OPTIONS_HPP
