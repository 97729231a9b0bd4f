// Answers the checks' further questions from the files that the compile has kept.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "checks/check_context.hpp"
#include "driver/tools.hpp"

namespace hstdev::audit {

class kept_files final : public source_queries {
 public:
  kept_files(const unit& source, const plan& steps, source_files& files,
             const std::filesystem::path& scratch)
      : source_(source), files_(files), again_(steps, scratch), scratch_(scratch) {}

  const statements& host_source() override {
    return read(on_host_, source_.required_host().preprocessed);
  }

  // Only the last is kept.
  const statements& device_source(std::size_t pass) override {
    return read(on_device_, source_.devices[pass].preprocessed);
  }

  const capture_lists& host_captures() override {
    if (!captures_) {
      captures_ = read_with(source_.required_host().code,
                            [&](const std::string& text) { return captures_in(text, files_); });
    }
    return *captures_;
  }

  const host_types& host_layouts() override {
    if (!layouts_) {
      const auto description = scratch_ / "types.txt";
      again_.dump_types(source_, description);
      layouts_ = read_with(description, read_debug_types);
    }
    return *layouts_;
  }

  compiler_answer compile_for_device(std::size_t pass, const std::string& probe) override {
    return again_.compile_probe(source_.devices[pass], probe);
  }

 private:
  struct preprocessed {
    std::filesystem::path file;
    std::string text;
    statements pieces;
  };

  const statements& read(preprocessed& into, const std::filesystem::path& file) {
    if (into.file == file) return into.pieces;
    into.file = file;
    into.pieces = read_with(
        file, [&](std::string text) { return statements_in(into.text = std::move(text), files_); });
    return into.pieces;
  }

  const unit& source_;
  source_files& files_;
  tools again_;
  std::filesystem::path scratch_;
  preprocessed on_host_;
  preprocessed on_device_;
  std::optional<capture_lists> captures_;
  std::optional<host_types> layouts_;
};

}  // namespace hstdev::audit
