// Reads what `nvcc --dryrun` prints. nvcc alone then has to understand its own command line.

#ifndef HSTDEV_AUDIT_PLAN_HPP
#define HSTDEV_AUDIT_PLAN_HPP

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "process.hpp"

namespace hstdev::audit {

struct device_pass {
  std::filesystem::path preprocessed;
  std::filesystem::path code;  // empty under -ptx, as is the stub
  std::filesystem::path stub;
  std::filesystem::path result;  // exists once the front end has accepted the source
};

struct host_pass {
  std::filesystem::path code;
  std::string stub_name;
  command compile;
};

// One CUDA source file.
struct unit {
  std::filesystem::path source;
  std::vector<device_pass> devices;
  std::optional<host_pass> host;
  bool is_relocatable = false;
  std::vector<std::string> front_end;  // the shell commands that write all of the above
};

struct plan {
  command environment{"env"};  // put before a step, to run it as nvcc would
  std::vector<unit> units;
  std::vector<std::filesystem::path> library_folders;
  std::vector<std::filesystem::path> products;  // what the command is run for
  bool has_steps = false;
  bool reuses_a_name = false;  // as --keep does for a/x.cu and b/x.cu
};

plan read_plan(std::string_view dry_run);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_PLAN_HPP
