#include "driver/load.hpp"

#include "read/device/device_reader.hpp"
#include "read/device/undeclared.hpp"
#include "read/host/cuda_roles.hpp"
#include "read/host/gcc_dump.hpp"
#include "read/host/llvm_module.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::string read_kept_file(const std::filesystem::path& file) {
  if (!exists(file)) throw std::runtime_error("nvcc did not write " + file.filename().string());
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

// Options of the host's step that write further files, or change what clang's IR says.
bool is_in_the_way(std::string_view option) {
  return is_one_of(option, {"-c", "-E", "-p", "-pg", "--coverage"}) ||
         starts_with_one_of(option, {"-g", "-M", "-Wp,-M", "-Werror", "-save-temps", "-flto",
                                     "-fsanitize", "-fprofile", "-fdump", "-fcoverage",
                                     "-ftest-coverage", "-ffile-prefix-map", "-fdebug-prefix-map"});
}

class loader {
 public:
  loader(const plan& steps, source_files& files, const std::filesystem::path& scratch)
      : steps_(steps), files_(files), scratch_(scratch) {}

  side_code load_device(const device_pass& pass, const witness& warnings) const {
    side_code device = read_with(pass.code, [&](std::string text) {
      return read_device_code(std::move(text), read_kept_file(pass.stub), files_);
    });
    read_with(pass.preprocessed, [&](const std::string& text) {
      if (!contains(text, "__attribute__((device))"))
        throw unreadable("it declares none of CUDA's functions");
      settle_undeclared(device, text,
                        [&](const std::string& probe) { return compile_probe(pass, probe); });
      warnings.add_calls(device, text);
    });
    return device;
  }

  side_code load_host(const host_pass& pass, const device_pass& last_device) const {
    read_with(pass.code, require_known_stand_ins);
    const std::filesystem::path description = pass.description();
    if (!exists(description)) describe_host(pass, last_device, description);
    return read_with(description, [&](std::string text) {
      side_code host =
          (steps_.host_is_clang ? read_llvm_module : read_gcc_dump)(std::move(text), files_);
      find_cuda_roles(host);
      return host;
    });
  }

 private:
  int run_step(const command& words) const {
    return run(joined(steps_.environment, words), {.output = log_, .errors = log_});
  }

  void run_tool(const command& words, const std::string& purpose,
                const std::filesystem::path& product) const {
    std::filesystem::remove(product);
    const int status = run_step(words);
    if (status != 0) {
      throw std::runtime_error("cannot " + purpose + ": the tool ended with status " +
                               std::to_string(status) + '\n' + read_file(log_));
    }
    if (!exists(product))
      throw std::runtime_error("cannot " + purpose + ": the tool wrote nothing");
  }

  compiler_answer compile_probe(const device_pass& pass, const std::string& probe) const {
    const auto source = scratch_ / "probe.ii";
    const auto ptx = scratch_ / "probe.ptx";
    write_file(source, probe);
    std::filesystem::remove(ptx);
    // Only the shell knows where the compiler is.
    const command compiler{"sh", "-c", "exec \"" + pass.compiler + R"(" "$@")", "sh"};
    const command files{
        "--orig_src_file_name", source, "--orig_src_path_name", source, source, "-o", ptx};
    run_step(joined(joined(compiler, pass.language),
                    joined({"-w", "--error_limit=100000", "-arch", pass.architecture}, files)));
    return {read_file(log_), exists(ptx) ? read_file(ptx) : ""};
  }

  // The source stays as it is. If the compile has not come as far as the files that it includes, an
  // empty binary and the stub of an earlier architecture serve.
  void describe_host(const host_pass& pass, const device_pass& last_device,
                     const std::filesystem::path& description) const {
    const auto spare = scratch_ / "spare";
    create_directory(spare);
    write_file(spare / pass.stub_name, read_kept_file(last_device.stub));
    if (const auto binary = spare / last_device.binary_name;
        !exists(pass.code.parent_path() / last_device.binary_name)) {
      run_tool({"fatbinary", "--embedded-fatbin=" + binary.string()}, "make an empty device binary",
               binary);
    }

    command words;
    for (std::size_t i = 0; i < pass.compile.size(); ++i) {
      if (is_one_of(pass.compile[i], {"-o", "-MF", "-MT", "-MQ", "-Xassembler", "-mllvm"})) {
        ++i;
      } else if (!is_in_the_way(pass.compile[i])) {
        words.push_back(pass.compile[i]);
      }
    }
    words.insert(words.end(), {"-w", "-I" + spare.string()});
    if (steps_.host_is_clang) {
      words.insert(words.end(), llvm_module_options.begin(), llvm_module_options.end());
      words.insert(words.end(), {"-o", description});
    } else {
      words.insert(words.end(), {std::string(gcc_dump_option) + description.string(), "-S", "-o",
                                 scratch_ / "host.s"});
    }
    run_tool(words, "have the host compiler describe " + pass.code.filename().string(),
             description);
  }

  const plan& steps_;
  source_files& files_;
  const std::filesystem::path& scratch_;
  std::filesystem::path log_ = scratch_ / "tool.log";
};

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
  const loader from(steps, files, scratch);
  program whole;
  whole.is_relocatable = source.is_relocatable;
  for (const device_pass& pass : source.devices) {
    whole.devices.push_back({from.load_device(pass, warnings), pass.architecture});
  }
  if (source.host) whole.host.emplace(from.load_host(*source.host, source.devices.back()));
  connect_sides(whole);
  return whole;
}

}  // namespace hstdev::audit
