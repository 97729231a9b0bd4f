// The command line.

#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "output/baseline.hpp"
#include "output/levels.hpp"
#include "util/process.hpp"

namespace hstdev::audit {

inline constexpr std::string_view help_text =
    R"(Usage: hstdev-audit [OPTION]... COMPILER ARGUMENT...
       hstdev-audit [OPTION]... --report PATH...
       hstdev-audit [OPTION]... -p FOLDER [FILE]...
Static analysis for CUDA. Runs the compile or the link, and fails it for code that confuses host
and device.

  --error CHECK          make the findings of a check errors
  --warn CHECK           make them warnings, which keep the object
  --disable CHECK        turn the check off
  --warn-only            make every error a warning, except that of the check unjudged
  --allow PATTERN        suppress callees whose qualified name matches the shell pattern
  --baseline FILE        suppress the findings that the file lists
  --report PATH...       show what was found in these objects, static libraries and folders
  -p FOLDER [FILE]...    check the entries of FOLDER/compile_commands.json, or those for some
                         files and folders, and report on them; nothing is written into the build
  -j NUMBER              with -p: run so many compiles at once, and not one on each core
  --sarif FILE           with --report or -p: write the findings as SARIF too
  --write-baseline FILE  with --report or -p: write a baseline of them
  --list-checks          show each check with its level
  --version              show the version
  -h, --help             show this text

COMPILER is nvcc or Kokkos's nvcc_wrapper, or for C and C++ files GCC or clang. ccache may stand
before it.
CHECK is a name or a shell pattern. Of several options for one check, the last wins.
)";

enum class request : unsigned char { compile, report, database, help, version, list_checks };

struct options {
  request wants = request::compile;
  levels severity;
  std::vector<std::string> allowed;
  std::vector<baseline> baselines;

  command as_given;      // the words that have set the options
  command for_analysis;  // those for the levels and the patterns
  command compiler;      // with its arguments, and perhaps after other launchers
  bool is_behind_cache = false;

  std::vector<std::filesystem::path> paths;  // to report on, or to narrow the database to
  std::filesystem::path database;
  std::size_t jobs = std::max(std::thread::hardware_concurrency(), 1U);
  std::filesystem::path sarif;
  std::filesystem::path new_baseline;

  // The options that a unit's summary depends on, encoded.
  std::string settings() const;
};

// Throws std::invalid_argument for bad usage.
options read_options(const command& arguments);

}  // namespace hstdev::audit
