#include "driver/load.hpp"

#include "driver/tools.hpp"
#include "read/device/device_reader.hpp"
#include "read/device/undeclared.hpp"
#include "read/host/cuda_roles.hpp"
#include "read/host/gcc_dump.hpp"
#include "read/host/llvm_module.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

side_code load_device(const device_pass& pass, const tools& again, source_files& files,
                      const witness& warnings) {
  side_code device = read_with(pass.code, [&](std::string text) {
    return read_device_code(std::move(text), read_kept_file(pass.stub), files);
  });
  read_with(pass.preprocessed, [&](const std::string& text) {
    if (!contains(text, "__attribute__((device))"))
      throw unreadable("it declares none of CUDA's functions");
    settle_undeclared(device, text,
                      [&](const std::string& probe) { return again.compile_probe(pass, probe); });
    warnings.add_calls(device, text);
  });
  return device;
}

side_code load_host(const unit& source, const plan& steps, const tools& again,
                    source_files& files) {
  const host_pass& pass = source.required_host();
  read_with(pass.code, require_known_stand_ins);
  const std::filesystem::path description = pass.description();
  if (!exists(description)) again.describe_code(source, description);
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
command options_to_describe(const plan& steps, const std::filesystem::path& scratch) {
  if (steps.host_is_clang || !steps.units.front().host) return {};
  write_file(scratch / "dump.specs",
             "*cc1plus:\n+ %{D__CUDA_ARCH__*:" + std::string(gcc_dump_option) + "%i.dump}\n\n");
  return {R"(-Xcompiler=-specs=\"$TMPDIR/dump.specs\")"};
}

program load_program(const unit& source, const plan& steps, source_files& files,
                     const witness& warnings, const std::filesystem::path& scratch) {
  const tools again(steps, scratch);
  program whole;
  whole.host_counts_bytes = steps.host_is_clang;
  whole.is_relocatable = source.is_relocatable;
  for (const device_pass& pass : source.devices) {
    whole.devices.push_back({load_device(pass, again, files, warnings), pass.architecture});
  }
  if (source.host) whole.host.emplace(load_host(source, steps, again, files));
  connect_sides(whole);
  return whole;
}

}  // namespace hstdev::audit
