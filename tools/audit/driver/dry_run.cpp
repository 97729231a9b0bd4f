#include "driver/dry_run.hpp"

#include <iostream>
#include <iterator>

#include "driver/command_line.hpp"
#include "driver/load.hpp"
#include "model/call_warning.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// nvcc also takes options from this variable, which no wrapper looks into. It cannot hold a space.
command with_options(const command& compiler, const command& options, bool is_wrapped) {
  if (!is_wrapped) return joined(compiler, options);
  std::string variable = "NVCC_APPEND_FLAGS=" + environment_value("NVCC_APPEND_FLAGS");
  for (const std::string& each : options) variable.append(" ").append(each);
  return joined({"env", variable}, compiler);
}

class dry_runner {
 public:
  explicit dry_runner(const std::filesystem::path& scratch) : log_(scratch / "dry run.log") {}

  bool is_wrapped() const { return is_wrapped_; }

  plan steps_of(const command& compiler, const command& options = {}) {
    plan steps = dry_run(compiler, options);
    if (!steps.misroutes_options) return steps;
    is_wrapped_ = true;
    return dry_run(compiler, options);
  }

 private:
  plan dry_run(const command& compiler, command options) const {
    // With several threads, the dry run of nvcc (12.2, 12.6) fails on a file that it has not made.
    options.emplace_back(probe_option);
    if (run_into_log(with_options(joined(compiler, {"--dryrun"}), options, is_wrapped_)) != 0)
      reject(compiler);
    try {
      plan steps = read_plan(read_file(log_));
      const bool only_asks =
          has_option(compiler, {"--version", "-V", "--help", "-h", "--list-gpu-arch", "-arch-ls",
                                "--list-gpu-code", "-code-ls"});
      if (!steps.has_steps && !only_asks) throw unreadable("it shows no step");
      return steps;
    } catch (const unreadable& error) {
      throw unreadable(std::string("the output of nvcc --dryrun: ") + error.what());
    }
  }

  int run_into_log(const command& words) const {
    return run(words, {.input = "/dev/null", .output = log_, .errors = log_});
  }

  // Repeats the dry run as the user has spelled it, so that nvcc's own message names the mistake.
  // It must stay a dry run, or a program that is not nvcc would leave an unchecked object.
  [[noreturn]] void reject(const command& compiler) const {
    std::string complaint = read_file(log_);
    if (contains(complaint, "nvcc")) {
      const int status = run_into_log(joined(compiler, {"--dryrun"}));
      complaint = read_file(log_);
      if (status != 0 && contains(complaint, "nvcc")) throw rejected{status, complaint};
    }
    throw unreadable("the steps of the compile: " + compiler.front() +
                     " is not nvcc, or does not pass --dryrun on to it\n" + complaint);
  }

  std::filesystem::path log_;
  bool is_wrapped_ = false;
};

command options_to_keep(const plan& steps, const std::filesystem::path& scratch) {
  const device_pass& pass = steps.units.front().devices.front();
  command keep;
  // Otherwise the user has a --keep of their own.
  if (pass.preprocessed.parent_path() == scratch ||
      std::ranges::count(steps.temporaries, pass.preprocessed) > 0) {
    keep = {"--keep", "--keep-dir", scratch};
  }
  if (pass.code.empty()) {
    for (const std::string file : {"gen_c", "stub", "gen_device"}) {
      keep.push_back("-Xcicc=--" + file + "_file_name,\"" + (scratch / file).string() + '"');
    }
  }
  return keep;
}

// The audit decides about nvcc's warnings on calls, so they must not stop the compile. Under
// --Werror all-warnings they have to be turned into remarks for that.
command options_to_keep_warnings(const plan& steps) {
  if (!steps.promotes_warnings) return {"--diag-warn=" + std::string(call_warning_numbers)};
  std::string option = "-Xcudafe=--remarks";
  for (const std::string_view number : split_at_commas(call_warning_numbers)) {
    if (contains_word(steps.suppressed_warnings, number)) continue;
    option.append(",--diag_remark=").append(number);
  }
  return {option};
}

// Without a CUDA source, only the objects that the link analyses need to be kept.
prepared_command prepare_link(command compiler, plan as_given, dry_runner& nvcc,
                              const std::filesystem::path& scratch) {
  const command keep{"--keep", "--keep-dir", scratch};
  const bool can_keep = !as_given.program.empty() && as_given.discards_objects &&
                        !nvcc.steps_of(compiler, keep).is_analysed_first;
  if (can_keep) as_given.host_sources = nvcc.steps_of(compiler, keep).host_sources;
  const command additions = joined(can_keep ? keep : command{}, options_to_dump(as_given, scratch));
  return {std::move(compiler), additions, std::move(as_given)};
}

prepared_command prepare_compile(command compiler, const plan& as_given, dry_runner& nvcc,
                                 const std::filesystem::path& scratch) {
  // nvcc gives standard input another name in each run.
  const auto input = scratch / "stdin";
  if (const auto dash = find_option(compiler, {"-"})) {
    write_file(input, std::string(std::istreambuf_iterator<char>(std::cin), {}));
    compiler[*dash] = input;
  }

  const command additions =
      joined(options_to_keep(as_given, scratch), options_to_keep_warnings(as_given));
  plan steps = nvcc.steps_of(compiler, additions);
  if (steps.units.empty() || steps.units.front().devices.front().code.empty()) {
    throw unreadable("the device code, which nvcc does not keep");
  }
  steps.temporaries = as_given.temporaries;
  for (unit& source : steps.units) {
    if (source.host) steps.temporaries.push_back(source.host->description());
    if (source.source == input) source.name = standard_input;
  }
  return {std::move(compiler), joined(additions, options_to_dump(steps, scratch)), steps,
          as_given.promotes_warnings && !as_given.shows_remarks};
}

}  // namespace

command prepared_command::with(const command& options) const {
  return with_options(compiler, options, is_wrapped);
}

plan steps_of(const command& compiler, const std::filesystem::path& scratch) {
  return dry_runner(scratch).steps_of(compiler);
}

prepared_command prepare(command compiler, const std::filesystem::path& scratch) {
  dry_runner nvcc(scratch);
  plan as_given = nvcc.steps_of(compiler);
  std::string run_step;
  if (const auto option = find_option(compiler, {"-run", "--run"});
      option && !as_given.run_step.empty()) {
    run_step = as_given.run_step;
    compiler.erase(compiler.begin() + static_cast<std::ptrdiff_t>(*option));
    as_given = nvcc.steps_of(compiler);
  }
  prepared_command prepared =
      as_given.units.empty() ? prepare_link(std::move(compiler), std::move(as_given), nvcc, scratch)
                             : prepare_compile(std::move(compiler), as_given, nvcc, scratch);
  prepared.is_wrapped = nvcc.is_wrapped();
  prepared.run_step = run_step;
  return prepared;
}

}  // namespace hstdev::audit
