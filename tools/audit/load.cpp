#include "load.hpp"

#include "device_reader.hpp"
#include "host_reader.hpp"
#include "host_source.hpp"
#include "process.hpp"
#include "text.hpp"

namespace hstdev::audit {
namespace {

std::string read_kept_file(const std::filesystem::path& file) {
  if (!exists(file)) {
    throw std::runtime_error("nvcc did not write " + file.filename().string() +
                             ". If a compiler cache such as ccache answered in its place, turn the "
                             "cache off for audited files");
  }
  return read_file(file);
}

// Calls `read` with the file's text, and names the file if that is unreadable.
auto read_with(const std::filesystem::path& file, auto read) {
  try {
    return read(read_kept_file(file));
  } catch (const unreadable& error) {
    throw unreadable(file.filename().string() + ": " + error.what());
  }
}

call_graph load_device(const device_pass& pass, source_files& files) {
  call_graph device = read_with(pass.code, [&](const std::string& text) {
    return read_device_code(text, read_kept_file(pass.stub), files);
  });
  read_with(pass.preprocessed,
            [&](const std::string& text) { find_host_c_functions(device, text); });
  return device;
}

call_graph load_host(const unit& source, const host_pass& pass, source_files& files,
                     const command& environment, const std::filesystem::path& scratch) {
  const auto marked = scratch / "marked host code.cpp";
  const auto assembly = scratch / "host code.s";
  const auto log = scratch / "host compiler.log";
  write_file(marked, read_with(pass.code, [&](std::string text) {
               return marked_host_source(std::move(text), pass.stub_name,
                                         read_kept_file(source.devices.back().stub));
             }));
  const command compile = assembly_command(pass.compile, pass.code, marked, assembly);
  if (run(joined(environment, compile), log) != 0) {
    throw std::runtime_error("the host code does not compile without optimisation:\n" +
                             read_file(log));
  }
  return read_with(assembly, [&](const std::string& text) { return read_host_code(text, files); });
}

}  // namespace

program load_program(const unit& source, source_files& files, const command& environment,
                     const std::filesystem::path& scratch) {
  program code;
  code.is_relocatable = source.is_relocatable;
  for (const device_pass& pass : source.devices) code.devices.push_back(load_device(pass, files));
  if (source.host) code.host.emplace(load_host(source, *source.host, files, environment, scratch));
  connect_sides(code);
  return code;
}

}  // namespace hstdev::audit
