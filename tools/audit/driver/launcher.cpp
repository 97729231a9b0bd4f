#include "driver/launcher.hpp"

#include <cstdlib>
#include <iostream>
#include <iterator>

#include "checks/unjudged.hpp"
#include "driver/dry_run.hpp"
#include "driver/products.hpp"
#include "driver/verdict.hpp"
#include "output/text.hpp"
#include "read/nvcc_output.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Those of an earlier --keep could pass for this compile's.
void remove_stale_files(const unit& source) {
  if (source.host) std::filesystem::remove(source.host->description());
  for (const device_pass& pass : source.devices) {
    std::filesystem::remove(pass.code);
    if (is_regular_file(symlink_status(pass.result))) std::filesystem::remove(pass.result);
  }
}

class audited_command {
 public:
  explicit audited_command(const options& given) : given_(given) {}

  int run_and_judge() {
    try {
      prepared_ = prepare(given_.compiler, scratch_.path());
    } catch (const rejected& refusal) {
      std::cerr << refusal.complaint;
      return refusal.status;
    } catch (const unreadable& error) {
      findings_.push_back(unjudged("", error));
      return report() ? run(given_.compiler) : EXIT_FAILURE;
    }
    if (prepared_.steps.units.empty()) return run(prepared_.compiler);
    if (!prepared_.steps.is_judged_first) return compile_and_judge();
    const int status = judge_in_advance();
    if (status != EXIT_SUCCESS) return status;
    return run(
        joined(prepared_.compiler, {"--diag-suppress=" + std::string(call_warning_numbers)}));
  }

 private:
  int compile_and_judge() {
    const plan& steps = prepared_.steps;
    for (const unit& source : steps.units) remove_stale_files(source);
    provisional_products products(steps, scratch_.path());
    const int status = run(joined(prepared_.compiler, prepared_.additions), {.errors = log_});
    products.set_aside();

    const nvcc_output output(read_file(log_), prepared_.hides_remarks);
    std::vector is_open(output.warnings().size(), false);
    for (const unit& source : steps.units) {
      const std::vector<bool> open_here = add_verdict(source, output, status == EXIT_SUCCESS);
      for (std::size_t i = 0; i < is_open.size(); ++i) is_open[i] = is_open[i] || open_here[i];
    }
    std::cerr << output.text(is_open);
    const bool passes = report();
    if (status != EXIT_SUCCESS) return status;
    if (!passes) return EXIT_FAILURE;
    products.accept();
    return EXIT_SUCCESS;
  }

  // Each source has its turn with nvcc's front end, before the command itself runs.
  int judge_in_advance() {
    const plan& steps = prepared_.steps;
    // An older product must not pass for this command's.
    provisional_products products(steps, scratch_.path());
    for (const unit& source : steps.units) {
      remove_stale_files(source);
      const command front_end = joined(steps.environment, {"sh", "-e", "-c", source.front_end});
      const int status = run(front_end, {.output = log_, .errors = log_});
      const nvcc_output output(read_file(log_), prepared_.hides_remarks);
      if (status != EXIT_SUCCESS) {
        std::cerr << output.text(std::vector(output.warnings().size(), true));
        return status;
      }
      std::cerr << output.warnings_alone(add_verdict(source, output, true));
    }
    if (!report()) return EXIT_FAILURE;
    products.accept();
    return EXIT_SUCCESS;
  }

  // Returns which of nvcc's warnings it leaves open.
  std::vector<bool> add_verdict(const unit& source, const nvcc_output& output, bool has_compiled) {
    verdict result = (has_compiled ? judge : explain_failure)(source, prepared_.steps, given_,
                                                              output.warnings(), scratch_.path());
    std::ranges::move(result.findings, std::back_inserter(findings_));
    functions_given_up_ += result.functions_given_up;
    return std::move(result.is_open);
  }

  // Prints the findings, and returns whether none is an error.
  bool report() const {
    std::cerr << text_of(findings_, given_.severity, functions_given_up_);
    throw_if_interrupted();
    return std::ranges::none_of(findings_, [&](const finding& each) {
      return given_.severity.of(each.check) == level::error;
    });
  }

  const options& given_;
  scratch_folder scratch_;
  std::filesystem::path log_ = scratch_.path() / "nvcc.log";
  prepared_command prepared_;
  std::vector<finding> findings_;
  std::size_t functions_given_up_ = 0;
};

}  // namespace

int launch(const options& given) {
  catch_signals();
  // Only a real compile leaves files to judge, and ccache would even store the dry run.
  ::setenv("CCACHE_DISABLE", "1", 1);
  // clang judges every call itself, and these options make nvcc compile nothing.
  const bool needs_no_audit =
      std::filesystem::path(given.compiler.front()).filename().native().starts_with("clang") ||
      has_option(given.compiler, {"--dryrun", "-dryrun", "--clean-targets", "-clean"});
  return needs_no_audit ? run(given.compiler) : audited_command(given).run_and_judge();
}

}  // namespace hstdev::audit
