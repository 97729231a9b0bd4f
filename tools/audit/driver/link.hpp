// Analyses a program as a whole, when it is linked.

#pragma once

#include <filesystem>
#include <vector>

#include "driver/options.hpp"
#include "model/unit_summary.hpp"
#include "read/object/linker_trace.hpp"

namespace hstdev::audit {

struct link_result {
  int status = 0;
  std::vector<traced_input> inputs;
  std::vector<std::string> lost_sources;  // the command compiles them, and removes their objects
};

// Runs a command that links, and passes on all that it prints but the list of its inputs.
link_result run_link(const command& words, const std::filesystem::path& scratch,
                     const std::filesystem::path& errors);

// `discarded` are the summaries whose objects the command has not kept.
unit_summary analyse_program(const std::filesystem::path& program, const link_result& link,
                             const std::vector<unit_summary>& discarded, const options& given,
                             const std::filesystem::path& scratch);

}  // namespace hstdev::audit
