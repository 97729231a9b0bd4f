// The command line.

#ifndef HSTDEV_AUDIT_DRIVER_OPTIONS_HPP
#define HSTDEV_AUDIT_DRIVER_OPTIONS_HPP

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "output/baseline.hpp"
#include "output/levels.hpp"
#include "util/process.hpp"

namespace hstdev::audit {

inline constexpr std::string_view help_text =
    R"(Usage: hstdev-audit [OPTION]... COMPILER ARGUMENT...
       hstdev-audit [OPTION]... --report PATH...
Runs the compile or the link, and fails it for code that confuses host and device.

  --error CHECK          make the findings of a check errors
  --warn CHECK           make them warnings, which keep the object
  --disable CHECK        turn the check off
  --warn-only            make every error a warning, but that of a file which cannot be judged
  --allow PATTERN        pass over callees whose qualified name matches the shell pattern
  --baseline FILE        pass over the findings that the file lists
  --report PATH...       show what was found in these objects, static libraries and folders
  --sarif FILE           with --report: write that as SARIF too
  --write-baseline FILE  with --report: write a baseline of it
  --list-checks          show each check with its level
  --version              show the version
  -h, --help             show this text

COMPILER is nvcc, or for C and C++ files GCC or clang. ccache may stand before it.
CHECK is a name or a shell pattern. Of several options for one check, the last wins.
)";

enum class request : unsigned char { compile, report, help, version, list_checks };

struct options {
  request wants = request::compile;
  levels severity;
  std::vector<std::string> allowed;
  std::vector<baseline> baselines;

  command as_given;  // the words for all of these
  command compiler;  // with its arguments, and perhaps after other launchers
  bool is_behind_cache = false;

  std::vector<std::filesystem::path> to_report;
  std::filesystem::path sarif;
  std::filesystem::path new_baseline;

  // All of them that a dossier depends on.
  std::string settings() const;
};

// Throws std::invalid_argument for bad usage.
options read_options(const command& arguments);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_OPTIONS_HPP
