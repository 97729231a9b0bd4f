#include "launcher.hpp"

#include <cstdio>
#include <cstdlib>

#include "faults.hpp"
#include "load.hpp"
#include "plan.hpp"
#include "process.hpp"
#include "report.hpp"
#include "text.hpp"

namespace hstdev::audit {
namespace {

// nvcc's guesses about the calls that the audit judges exactly.
constexpr const char* silence_guesses = "--diag-suppress=20011,20013,20014,20015";

// clang judges every call itself, and nvcc compiles nothing when it is only asked something.
bool needs_no_audit(const command& compiler) {
  return std::filesystem::path(compiler.front()).filename().native().starts_with("clang") ||
         std::ranges::any_of(compiler, [](const std::string& word) {
           return is_one_of(
               word, {"--version", "-V", "--help", "-h", "--dryrun", "-dryrun", "--list-gpu-arch",
                      "-arch-ls", "--list-gpu-code", "-code-ls", "--clean-targets", "-clean"});
         });
}

// An object that stayed would let the next build pass.
class provisional_products {
 public:
  explicit provisional_products(std::vector<std::filesystem::path> files)
      : files_(std::move(files)) {}
  provisional_products(const provisional_products&) = delete;
  provisional_products& operator=(const provisional_products&) = delete;

  ~provisional_products() {
    std::error_code ignored;
    for (const auto& file : files_) {
      if (is_regular_file(file, ignored)) remove(file, ignored);
    }
  }

  void accept() { files_.clear(); }

 private:
  std::vector<std::filesystem::path> files_;
};

class audited_command {
 public:
  explicit audited_command(const options& given)
      : given_(given), report_(given.warn_only ? "warning" : "error") {}

  int run_and_judge() {
    const std::optional<plan> as_given = dry_run({});
    if (!as_given) return pass_on_rejection();
    if (as_given->units.empty()) return run(given_.compiler);

    const command keep = options_to_keep(as_given->units.front().devices.front());
    const plan steps = keep.empty() ? *as_given : dry_run(keep).value_or(plan{});
    if (steps.units.empty() || steps.units.front().devices.front().code.empty()) {
      throw unreadable("the device code, which nvcc does not keep");
    }
    for (const unit& source : steps.units) remove_stale_files(source);

    provisional_products products(steps.products);
    const command compile = joined(given_.compiler, {silence_guesses});
    const int status = run(steps.reuses_a_name ? compile : joined(compile, keep));
    for (const unit& source : steps.units) {
      if (steps.reuses_a_name) run_front_end(source, steps);
      if (status == 0) {
        judge(source, steps);
      } else {
        explain_failure(source, steps);
      }
    }

    std::fputs(report_.text().c_str(), stderr);
    throw_if_interrupted();
    if (status != 0) return status;
    if (!report_.empty() && !given_.warn_only) return EXIT_FAILURE;
    products.accept();
    return EXIT_SUCCESS;
  }

 private:
  std::optional<plan> dry_run(const command& extra) const {
    const auto log = scratch_.path() / "dry run.log";
    // With several threads, the dry run of nvcc (12.2, 12.6) fails on a file that it has not made.
    const command dry = joined(given_.compiler, {silence_guesses, "--dryrun", "--threads=1"});
    if (run(joined(dry, extra), log) != 0) return std::nullopt;
    try {
      plan steps = read_plan(read_file(log));
      if (!steps.has_steps) throw unreadable("it shows no step");
      return steps;
    } catch (const unreadable& error) {
      throw unreadable(std::string("the output of nvcc --dryrun: ") + error.what());
    }
  }

  command options_to_keep(const device_pass& pass) const {
    command keep;
    // Temporary files go to the scratch folder, so one that does not shows the user's own --keep.
    if (pass.preprocessed.parent_path() == scratch_.path())
      keep = {"--keep", "--keep-dir", scratch_.path()};
    if (pass.code.empty()) {
      for (const std::string file : {"gen_c", "stub", "gen_device"}) {
        keep.push_back("-Xcicc=--" + file + "_file_name,\"" + (scratch_.path() / file).string() +
                       '"');
      }
    }
    return keep;
  }

  // nvcc itself says best what is wrong with its command line. Without --dryrun, whatever else
  // rejected the dry run would go on to leave an object that nothing has judged.
  int pass_on_rejection() const {
    const auto log = scratch_.path() / "rejected.log";
    const int status = run(joined(given_.compiler, {"--dryrun"}), log);
    const std::string complaint = read_file(log);
    std::fputs(complaint.c_str(), stderr);
    if (status == 0 || !contains(complaint, "nvcc")) {
      throw std::runtime_error(
          "the dry run failed: the compiler is not nvcc, or cannot be audited");
    }
    return status;
  }

  // Those of an earlier --keep could pass for this compile's.
  static void remove_stale_files(const unit& source) {
    for (const device_pass& pass : source.devices) {
      std::filesystem::remove(pass.code);
      if (is_regular_file(pass.result)) std::filesystem::remove(pass.result);
    }
  }

  // Sources of one name would overwrite each other's kept files, so each gets its turn afterwards.
  void run_front_end(const unit& source, const plan& steps) const {
    remove_stale_files(source);
    for (const std::string& step : source.front_end) {
      run(joined(steps.environment, {"sh", "-c", step}), scratch_.path() / "front end.log");
    }
  }

  void judge(const unit& source, const plan& steps) {
    source_files files(source.source, steps.library_folders);
    const program code = load_program(source, files, steps.environment, scratch_.path());
    report_.add(find_faults(code, given_.allowed));
  }

  // A guard that trips stops ptxas or the host compiler, and the files up to there give its lines.
  // The compile has failed whatever they show, so here it is no error if they cannot be read.
  void explain_failure(unit source, const plan& steps) {
    std::erase_if(source.devices, [](const device_pass& pass) { return !exists(pass.result); });
    if (source.devices.empty()) return;
    try {
      judge(source, steps);
    } catch (const std::runtime_error&) {
      if (!source.host) return;
      source.host.reset();
      explain_failure(std::move(source), steps);
    }
  }

  const options& given_;
  scratch_folder scratch_;
  report report_;
};

}  // namespace

int launch(const options& given) {
  catch_signals();
  // Only a real compile leaves files to judge, and ccache would even store the dry run.
  ::setenv("CCACHE_DISABLE", "1", 1);
  return needs_no_audit(given.compiler) ? run(given.compiler)
                                        : audited_command(given).run_and_judge();
}

}  // namespace hstdev::audit
