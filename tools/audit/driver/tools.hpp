// Runs the compilers again, for what the compile itself has not written.

#pragma once

#include <filesystem>
#include <string>

#include "driver/plan.hpp"
#include "read/device/builtins.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

std::string read_kept_file(const std::filesystem::path& file);

// Calls `read` with the file's text, and names the file if that is unreadable.
auto read_with(const std::filesystem::path& file, auto read) {
  try {
    return read(read_kept_file(file));
  } catch (const unreadable& error) {
    throw unreadable(file.filename().string() + ": " + error.what());
  }
}

class tools {
 public:
  tools(const plan& steps, std::filesystem::path scratch)
      : steps_(steps), scratch_(std::move(scratch)) {}

  compiler_answer compile_probe(const device_pass& pass, const std::string& probe) const;

  // Each of these writes `description`: GCC's dump or clang's IR, or the debug information as text.
  void dump_code(const unit& source, const std::filesystem::path& description) const;
  void dump_code(const host_source& source, const std::filesystem::path& description) const;
  void dump_types(const unit& source, const std::filesystem::path& description) const;

 private:
  void dump_code(const command& compile, const std::string& purpose,
                 const std::filesystem::path& description) const;
  int run_step(const command& words, const std::filesystem::path& output) const;
  void run_tool(const command& words, const std::string& purpose,
                const std::filesystem::path& product, bool prints_it = false) const;
  command host_compile(const unit& source) const;

  const plan& steps_;
  std::filesystem::path scratch_;
  std::filesystem::path log_ = scratch_ / "tool.log";
};

}  // namespace hstdev::audit
