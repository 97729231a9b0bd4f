// Learns from nvcc what a command will do, and what to add so that it leaves the files to judge.

#ifndef HSTDEV_AUDIT_DRIVER_DRY_RUN_HPP
#define HSTDEV_AUDIT_DRIVER_DRY_RUN_HPP

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "driver/plan.hpp"

namespace hstdev::audit {

struct prepared_command {
  command compiler;            // as given, but with a file in place of standard input
  command additions;           // for the compile that is judged
  plan steps;                  // of both together; without units if there is nothing to judge
  bool hides_remarks = false;  // only the additions have asked for them
};

// nvcc has refused its command line.
struct rejected {
  int status;
  std::string complaint;
};

// Throws `rejected`, or `unreadable` if the steps cannot be learnt.
prepared_command prepare(command compiler, const std::filesystem::path& scratch);

// Whether one of `words` stands in `compiler` as an option of nvcc, and not as the value of one.
bool has_option(const command& compiler, std::initializer_list<std::string_view> words);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_DRY_RUN_HPP
