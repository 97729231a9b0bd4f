// Reads a compile_commands.json.

#pragma once

#include <filesystem>
#include <vector>

#include "util/process.hpp"

namespace hstdev::audit {

struct database_entry {
  std::filesystem::path folder;  // both are absolute
  std::filesystem::path source;
  command compiler;
};

// Takes the file or its folder. Throws `bad_input` with the line, if the file is malformed.
std::vector<database_entry> read_compile_database(std::filesystem::path file);

}  // namespace hstdev::audit
