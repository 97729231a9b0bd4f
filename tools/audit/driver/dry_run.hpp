// Learns from nvcc what a command will do, and what to add so that it leaves the files to analyse.

#pragma once

#include <filesystem>
#include <string>

#include "driver/plan.hpp"

namespace hstdev::audit {

struct prepared_command {
  command compiler;            // as given, but without -run, and with a file for standard input
  command additions;           // for the compile that is analysed
  plan steps;                  // of both together; without units if there is nothing to analyse
  bool hides_remarks = false;  // only the additions have asked for them
  bool is_wrapped = false;     // by a script that gives unknown options to the host compiler
  std::string run_step{};      // in place of the -run that it was given

  // `compiler`, with further options that reach it.
  command with(const command& options) const;
};

// nvcc has refused its command line.
struct rejected {
  int status;
  std::string complaint;
};

// Both throw `rejected`, or `unreadable` if the steps cannot be learnt.
plan steps_of(const command& compiler, const std::filesystem::path& scratch);
prepared_command prepare(command compiler, const std::filesystem::path& scratch);

}  // namespace hstdev::audit
