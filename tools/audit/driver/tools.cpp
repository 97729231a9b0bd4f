#include "driver/tools.hpp"

#include "read/host/debug_types.hpp"
#include "read/host/gcc_dump.hpp"
#include "read/host/llvm_module.hpp"

namespace hstdev::audit {
namespace {

// Options of the host's step that write further files or none, or change what clang's IR says.
bool is_in_the_way(std::string_view option) {
  return is_one_of(option, {"-c", "-E", "-p", "-pg", "--coverage", "-fsyntax-only"}) ||
         starts_with_one_of(option, {"-o", "-g", "-M", "-Wp,-M", "-Werror", "-save-temps", "-flto",
                                     "-fsanitize", "-fprofile", "-fdump", "-fcoverage",
                                     "-ftest-coverage", "-ffile-prefix-map", "-fdebug-prefix-map"});
}

command without_side_files(const command& compile) {
  command words;
  for (std::size_t i = 0; i < compile.size(); ++i) {
    if (is_one_of(compile[i], {"-o", "-MF", "-MT", "-MQ", "-Xassembler", "-mllvm"})) {
      ++i;
    } else if (!is_in_the_way(compile[i])) {
      words.push_back(compile[i]);
    }
  }
  return joined(std::move(words), {"-w"});
}

std::string describing(const unit& source) {
  return "have the host compiler describe " + source.required_host().code.filename().string();
}

}  // namespace

std::string read_kept_file(const std::filesystem::path& file) {
  if (!exists(file)) throw std::runtime_error("nvcc did not write " + file.filename().string());
  return read_file(file);
}

int tools::run_step(const command& words, const std::filesystem::path& output) const {
  return run(joined(steps_.environment, words), {.output = output, .errors = log_});
}

void tools::run_tool(const command& words, const std::string& purpose,
                     const std::filesystem::path& product, bool prints_it) const {
  std::filesystem::remove(product);
  const int status = run_step(words, prints_it ? product : log_);
  if (status != 0) {
    throw std::runtime_error("cannot " + purpose + ": the tool ended with status " +
                             std::to_string(status) + '\n' + read_file(log_));
  }
  if (!exists(product)) throw std::runtime_error("cannot " + purpose + ": the tool wrote nothing");
}

compiler_answer tools::compile_probe(const device_pass& pass, const std::string& probe) const {
  const auto source = scratch_ / "probe.ii";
  const auto ptx = scratch_ / "probe.ptx";
  write_file(source, probe);
  std::filesystem::remove(ptx);
  // Only the shell knows where the compiler is.
  const command compiler{"sh", "-c", "exec \"" + pass.compiler + R"(" "$@")", "sh"};
  const command files{
      "--orig_src_file_name", source, "--orig_src_path_name", source, source, "-o", ptx};
  run_step(joined(joined(compiler, pass.language),
                  joined({"-w", "--error_limit=100000", "-arch", pass.architecture}, files)),
           log_);
  return {read_file(log_), exists(ptx) ? read_file(ptx) : ""};
}

// The host's compile of that source. If nvcc has failed before it wrote the files that this
// includes, an empty binary and the stub of an earlier architecture replace them.
command tools::host_compile(const unit& source) const {
  const host_pass& pass = source.required_host();
  const device_pass& last_device = source.devices.back();
  const auto spare = scratch_ / "spare";
  create_directory(spare);
  write_file(spare / pass.stub_name, read_kept_file(last_device.stub));
  if (const auto binary = spare / last_device.binary_name;
      !exists(pass.code.parent_path() / last_device.binary_name)) {
    run_tool({"fatbinary", "--embedded-fatbin=" + binary.string()}, "make an empty device binary",
             binary);
  }

  return joined(without_side_files(pass.compile), {"-I" + spare.string()});
}

void tools::dump_code(const command& compile, const std::string& purpose,
                      const std::filesystem::path& description) const {
  const command options =
      steps_.host_is_clang
          ? joined({llvm_module_options.begin(), llvm_module_options.end()}, {"-o", description})
          : command{std::string(gcc_dump_option) + description.string(), "-S", "-o",
                    scratch_ / "host.s"};
  run_tool(joined(compile, options), purpose, description);
}

void tools::dump_code(const unit& source, const std::filesystem::path& description) const {
  dump_code(host_compile(source), describing(source), description);
}

void tools::dump_code(const host_source& source, const std::filesystem::path& description) const {
  dump_code(without_side_files(source.compile),
            "have the compiler describe " + source.source.string(), description);
}

void tools::dump_types(const unit& source, const std::filesystem::path& description) const {
  const auto object = scratch_ / "types.o";
  const command options = steps_.host_is_clang
                              ? command(clang_debug_options.begin(), clang_debug_options.end())
                              : command(gcc_debug_options.begin(), gcc_debug_options.end());
  run_tool(joined(joined(host_compile(source), options), {"-c", "-o", object}), describing(source),
           object);
  run_tool({"LC_ALL=C", "readelf", "--debug-dump=info", object},
           "have readelf print the host's types", description, true);
}

}  // namespace hstdev::audit
