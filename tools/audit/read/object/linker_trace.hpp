// Learns from the linker which objects a program is made of.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/unit_summary.hpp"
#include "util/objects.hpp"

namespace hstdev::audit {

struct traced_input {
  std::string file;
  std::string member;  // if it is an archive
};

struct linker_trace {
  std::vector<traced_input> inputs;
  std::string other_output;
};

linker_trace read_linker_trace(std::string_view output);

// In the linker's order, and without shared libraries. Adds to `skipped` what cannot be read.
std::vector<object_file> objects_taken(const std::vector<traced_input>& inputs,
                                       std::vector<unjudged_file>& skipped);

}  // namespace hstdev::audit
