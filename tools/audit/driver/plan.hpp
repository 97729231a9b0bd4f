// Reads what `nvcc --dryrun` prints. nvcc alone then has to understand its own command line.

#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "util/process.hpp"

namespace hstdev::audit {

struct device_pass {
  std::filesystem::path preprocessed;
  std::filesystem::path code;  // empty under -ptx, as is the stub
  std::filesystem::path stub;
  std::filesystem::path result;  // exists once the front end has accepted the source
  std::string binary_name;       // which the stub includes
  std::string architecture;
  std::string compiler;  // for the shell to expand
  command language;      // the options that choose its dialect, and so its built-ins
};

struct host_pass {
  std::filesystem::path preprocessed;
  std::filesystem::path code;
  std::string stub_name;
  command compile;
  std::filesystem::path object{};

  // Where the host compiler is asked to describe that code.
  std::filesystem::path description() const { return code.native() + ".dump"; }
};

inline constexpr std::string_view standard_input = "<stdin>";

// One CUDA source file.
struct unit {
  std::filesystem::path source;
  std::string name;  // as messages give it
  std::vector<device_pass> devices;
  std::optional<host_pass> host;
  bool is_relocatable = false;
  std::string front_end;  // a shell script that writes all of the above

  const std::filesystem::path& result() const {
    return host ? host->object : devices.front().result;
  }

  const host_pass& required_host() const {
    if (!host) throw std::logic_error(name + " has no host code");
    return *host;
  }
};

// One C or C++ source file.
struct host_source {
  std::filesystem::path source;
  command compile;
  std::filesystem::path object;
};

struct preprocessor_step {
  std::string script;
  std::filesystem::path output;
};

// An option of nvcc that no wrapper needs to know.
inline constexpr std::string_view probe_option = "--threads=1";

struct plan {
  command environment{"env"};  // put before a step, to run it as nvcc would
  std::vector<unit> units;
  std::vector<host_source> host_sources;
  std::vector<preprocessor_step> preprocessor_steps;  // of every pass over a CUDA source
  std::vector<std::filesystem::path> toolkit_folders;
  std::vector<std::filesystem::path> library_folders;
  std::vector<std::filesystem::path> products;     // what the command is run for
  std::vector<std::filesystem::path> temporaries;  // those that it says it removes
  std::filesystem::path program;                   // or shared library, if it links one
  std::string archiver;           // for the shell to expand, if it makes a static library
  std::string run_step;           // for the shell, under -run
  bool discards_objects = false;  // which it has compiled from sources
  bool has_steps = false;
  bool host_is_clang = false;
  bool keeps_device_functions = false;
  bool misroutes_options = false;  // a wrapper has given `probe_option` to the host compiler

  // The command runs the program, or two sources such as a/x.cu and b/x.cu would overwrite each
  // other's kept files.
  bool is_analysed_first = false;

  bool promotes_warnings = false;
  bool shows_remarks = false;
  std::string suppressed_warnings;

  bool is_idle() const { return units.empty() && host_sources.empty() && program.empty(); }
};

plan read_plan(std::string_view dry_run);

}  // namespace hstdev::audit
