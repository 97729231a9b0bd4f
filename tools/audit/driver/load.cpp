#include "driver/load.hpp"

#include "driver/tools.hpp"
#include "model/names.hpp"
#include "model/references.hpp"
#include "read/device/device_reader.hpp"
#include "read/device/undeclared.hpp"
#include "read/host/cuda_roles.hpp"
#include "read/host/gcc_dump.hpp"
#include "read/host/llvm_module.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr const char* host_dump = "host.dump";

// Only then can the compile itself write the dump, as GCC's specs cannot name a file after its
// source.
bool compiles_one_host_source(const plan& steps) {
  return steps.host_sources.size() == 1 && steps.units.empty() && steps.program.empty();
}

side_code load_device(const device_pass& pass, const tools& again, source_files& files,
                      const warning_matcher& warnings) {
  side_code device = read_with(pass.code, [&](std::string text) {
    return read_device_code(std::move(text), read_kept_file(pass.stub), files);
  });
  read_with(pass.preprocessed, [&](const std::string& text) {
    if (!contains(text, "__attribute__((device))"))
      throw unreadable("it declares none of CUDA's functions");
    resolve_undeclared(device, text,
                       [&](const std::string& probe) { return again.compile_probe(pass, probe); });
    warnings.add_calls(device, text);
  });
  return device;
}

side_code load_host(const unit& source, const plan& steps, const tools& again,
                    source_files& files) {
  const host_pass& pass = source.required_host();
  read_with(pass.code, require_known_host_stubs);
  const std::filesystem::path description = pass.description();
  if (!exists(description)) again.dump_code(source, description);
  return read_with(description, [&](std::string text) {
    side_code host =
        (steps.host_is_clang ? read_llvm_module : read_gcc_dump)(std::move(text), files);
    find_cuda_roles(host);
    return host;
  });
}

}  // namespace

// One command may compile several files, and only through a spec can each have a dump of its own.
// nvcc defines __CUDA_ARCH__ for the host's code of a CUDA source, and for no other file.
std::optional<std::filesystem::path> write_dump_specs(const plan& steps,
                                                      const std::filesystem::path& scratch) {
  const bool has_units = !steps.units.empty() && steps.units.front().host;
  if (steps.host_is_clang || !(has_units || compiles_one_host_source(steps))) return std::nullopt;
  std::string folder;
  for (const char c : scratch.native()) (folder += is_word_character(c) ? "" : "\\") += c;
  const std::string dump(gcc_dump_option);
  const std::string wanted =
      has_units ? "%{D__CUDA_ARCH__*:" + dump + "%i.dump}" : dump + folder + '/' + host_dump;
  write_file(scratch / "dump.specs", "*cc1:\n+ %{!E:" + wanted + "}\n\n");
  return scratch / "dump.specs";
}

command options_to_dump(const plan& steps, const std::filesystem::path& scratch) {
  if (!write_dump_specs(steps, scratch)) return {};
  // The shell expands it, past nvcc's own parsing. From NVCC_APPEND_FLAGS nvcc 13 takes no quotes.
  const bool needs_quotes = std::ranges::any_of(scratch.native(), is_space);
  return {needs_quotes ? R"(-Xcompiler=-specs=\"$TMPDIR/dump.specs\")"
                       : "-Xcompiler=-specs=$TMPDIR/dump.specs"};
}

program load_host_source(const host_source& source, const plan& steps, source_files& files,
                         const std::filesystem::path& scratch) {
  const std::filesystem::path description = scratch / host_dump;
  if (!exists(description) || !compiles_one_host_source(steps))
    tools(steps, scratch).dump_code(source, description);
  program whole;
  whole.host_counts_bytes = steps.host_is_clang;
  whole.host.emplace(read_with(description, [&](std::string text) {
    return (steps.host_is_clang ? read_llvm_module : read_gcc_dump)(std::move(text), files);
  }));
  find_references(*whole.host);
  return whole;
}

program load_program(const unit& source, const plan& steps, source_files& files,
                     const warning_matcher& warnings, const std::filesystem::path& scratch) {
  const tools again(steps, scratch);
  program whole;
  whole.host_counts_bytes = steps.host_is_clang;
  whole.is_relocatable = source.is_relocatable;
  for (const device_pass& pass : source.devices) {
    whole.devices.push_back({load_device(pass, again, files, warnings), pass.architecture});
    for (symbol& each : whole.devices.back().code) {
      each.is_kept |= steps.keeps_device_functions && each.is == role::function &&
                      each.reach == linkage::exported && !each.is_inline &&
                      !is_instance_of_template(each.name);
    }
  }
  if (source.host) whole.host.emplace(load_host(source, steps, again, files));
  connect_sides(whole);
  return whole;
}

}  // namespace hstdev::audit
