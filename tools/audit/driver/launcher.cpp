#include "driver/launcher.hpp"

#include <cstdlib>
#include <iostream>
#include <map>

#include "driver/cache.hpp"
#include "driver/command_line.hpp"
#include "driver/cuda_source.hpp"
#include "driver/dry_run.hpp"
#include "driver/host_source.hpp"
#include "driver/link.hpp"
#include "driver/load.hpp"
#include "driver/products.hpp"
#include "driver/summaries.hpp"
#include "read/nvcc_output.hpp"
#include "read/object/summary_section.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Files from an earlier --keep could be mistaken for those of this compile.
void remove_stale_files(const unit& source) {
  if (source.host) std::filesystem::remove(source.host->description());
  for (const device_pass& pass : source.devices) {
    std::filesystem::remove(pass.code);
    if (is_plain_file(pass.result)) std::filesystem::remove(pass.result);
  }
}

class audited_command {
 public:
  explicit audited_command(const options& given)
      : given_(given), prepared_{given.compiler, {}, {}} {}

  int run_as_nvcc() {
    try {
      prepared_ = prepare(given_.compiler, scratch_.path());
    } catch (const rejected& refusal) {
      std::cerr << refusal.complaint;
      return refusal.status;
    } catch (const unreadable& error) {
      if (const auto program = linked_product(given_.compiler)) return run_as_linker(*program);
      return run_unjudged(error);
    }
    if (prepared_.steps.is_idle()) return run(prepared_.compiler);
    const int status = run_and_analyse();
    if (status != EXIT_SUCCESS || prepared_.run_step.empty()) return status;
    return run_script(prepared_.run_step);
  }

  int run_as_host_compiler(plan steps) {
    if (const auto specs = write_dump_specs(steps, scratch_.path()))
      prepared_.additions = {"-specs=" + specs->string()};
    prepared_.steps = std::move(steps);
    return run_and_analyse();
  }

  int run_as_linker(const std::filesystem::path& program) {
    prepared_.steps.program = program;
    prepared_.steps.products = {program};
    return run_and_analyse();
  }

 private:
  int run_script(const std::string& script, const redirections& streams = {}) const {
    return run(joined(prepared_.steps.environment, {"sh", "-e", "-c", script}), streams);
  }

  int run_unjudged(const unreadable& error) {
    if (conclude({unjudged_summary("", error, given_)}, given_)) return run(given_.compiler);
    // A program that has ignored --dryrun may have left an object.
    const auto object = sole_object(given_.compiler);
    if (object && is_plain_file(*object)) remove(*object);
    return EXIT_FAILURE;
  }

  int run_and_analyse() {
    const plan& steps = prepared_.steps;
    provisional_products products(steps.products, steps.temporaries, scratch_.path());
    for (const unit& source : steps.units) remove_stale_files(source);
    const int status = steps.is_analysed_first ? analyse_and_then_build(products)
                                               : build_and_then_analyse(products);

    // Behind ccache the compile succeeds whatever it has found, and the audit in front of the cache
    // reports. Only a failed analysis is not cached, as its cause may go away.
    const bool is_deferred = given_.is_behind_cache && status == EXIT_SUCCESS && attached_ == 1 &&
                             files_.size() == 1 &&
                             (files_.front().is_analysed || would_pass(files_, given_));
    const bool passes = is_deferred || conclude(files_, given_);
    const bool has_failed = status != EXIT_SUCCESS || !passes;
    if (has_failed || attached_ < files_.size()) write_sidecars();
    if (has_failed) return status == EXIT_SUCCESS ? EXIT_FAILURE : status;
    products.accept();
    return EXIT_SUCCESS;
  }

  // Writes each summary beside the product that its source was compiled into.
  void write_sidecars() const {
    const plan& steps = prepared_.steps;
    std::map<std::filesystem::path, std::vector<unit_summary>> by_product;
    for (std::size_t i = 0; i < files_.size() && !steps.products.empty(); ++i) {
      const bool has_own =
          i < results_.size() && std::ranges::count(steps.products, results_[i]) > 0;
      by_product[has_own ? results_[i] : steps.products.back()].push_back(files_[i]);
    }
    for (auto& [product, files] : by_product) write_sidecar(std::move(files), product);
  }

  int build_and_then_analyse(provisional_products& products) {
    const plan& steps = prepared_.steps;
    const bool compiles = !steps.units.empty();
    const int status = build(prepared_.additions, compiles ? log_ : "");
    products.set_aside();
    if (compiles) {
      const nvcc_output output(read_file(log_), prepared_.hides_remarks);
      std::vector is_open(output.warnings().size(), false);
      for (const unit& source : steps.units) {
        const std::vector<bool> open_here = add_cuda_source(source, output, status == EXIT_SUCCESS);
        for (std::size_t i = 0; i < is_open.size(); ++i) is_open[i] = is_open[i] || open_here[i];
      }
      std::cerr << output.text(is_open);
    }
    if (status != EXIT_SUCCESS) return status;
    add_host_sources();
    add_program(products, attach_summaries(products));
    return status;
  }

  // Runs nvcc's front end on each source and analyses that, before the command itself runs.
  int analyse_and_then_build(provisional_products& products) {
    for (const unit& source : prepared_.steps.units) {
      remove_stale_files(source);
      const int status = run_script(source.front_end, {.output = log_, .errors = log_});
      const nvcc_output output(read_file(log_), prepared_.hides_remarks);
      if (status != EXIT_SUCCESS) {
        std::cerr << output.text(std::vector(output.warnings().size(), true));
        return status;
      }
      std::cerr << output.warnings_alone(add_cuda_source(source, output, true));
    }
    if (!would_pass(files_, given_)) return EXIT_FAILURE;
    const int status = build({"--diag-suppress=" + std::string(call_warning_numbers)}, "");
    products.set_aside();
    if (status != EXIT_SUCCESS) return status;
    add_host_sources();
    add_program(products, files_);
    return status;
  }

  int build(const command& additions, const std::filesystem::path& errors) {
    const command words = prepared_.with(additions);
    if (prepared_.steps.program.empty()) return run(words, {.errors = errors});
    linked_ = run_link(words, scratch_.path(), errors);
    // nvcc is told to keep the objects of the sources that it links.
    if (prepared_.steps.has_steps) linked_.lost_sources.clear();
    return linked_.status;
  }

  // Returns which of nvcc's warnings have to be shown.
  std::vector<bool> add_cuda_source(const unit& source, const nvcc_output& output,
                                    bool has_compiled) {
    cuda_source_result result = (has_compiled ? analyse_cuda_source : explain_failure)(
        source, prepared_.steps, given_, output.warnings(), scratch_.path());
    files_.push_back(std::move(result.file));
    results_.push_back(source.result());
    return std::move(result.is_open);
  }

  void add_host_sources() {
    for (const host_source& source : prepared_.steps.host_sources) {
      files_.push_back(analyse_host_source(source, prepared_.steps, given_, scratch_.path()));
      results_.push_back(source.object);
    }
  }

  // Puts each summary into its object, and returns those that have no object.
  std::vector<unit_summary> attach_summaries(const provisional_products& products) {
    const plan& steps = prepared_.steps;
    std::vector<unit_summary> left;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const auto object = products.where_now(results_[i]);
      if (!can_hold_summary(object)) {
        left.push_back(files_[i]);
        continue;
      }
      attach({files_[i]}, object);
      if (steps.program.empty()) ++attached_;
      if (!steps.archiver.empty())
        replace_member(products.where_now(steps.products.back()), object);
    }
    return left;
  }

  void replace_member(const std::filesystem::path& archive,
                      const std::filesystem::path& object) const {
    const plan& steps = prepared_.steps;
    const command archiver{"sh", "-c",    "exec \"" + steps.archiver + R"(" r "$@")",
                           "sh", archive, object};
    if (run(joined(steps.environment, archiver)) != EXIT_SUCCESS)
      throw std::runtime_error("cannot put " + object.filename().string() + " into its library");
  }

  void add_program(const provisional_products& products,
                   const std::vector<unit_summary>& discarded) {
    const std::filesystem::path& program = prepared_.steps.program;
    // A partial link gives an object, and a question such as --version gives nothing.
    if (const auto file = products.where_now(program);
        !is_plain_file(file) || can_hold_summary(file))
      return;
    files_.push_back(analyse_program(program, linked_, discarded, given_, scratch_.path()));
  }

  const options& given_;
  scratch_folder scratch_;
  std::filesystem::path log_ = scratch_.path() / "nvcc.log";
  prepared_command prepared_;
  link_result linked_;
  std::vector<unit_summary> files_;
  std::vector<std::filesystem::path> results_;  // the output of each of `files_`
  std::size_t attached_ = 0;                    // the summaries in objects that the command keeps
};

}  // namespace

int launch(options given) {
  catch_signals();
  // hstdev_audit() defines this only to make the build tool start the command again.
  std::erase_if(given.compiler,
                [](const auto& word) { return word.starts_with("-DHSTDEV_DETAIL_AUDIT_"); });
  // These options make nvcc compile nothing.
  if (has_option(given.compiler, {"--dryrun", "-dryrun", "--clean-targets", "-clean"}))
    return run(given.compiler);
  // Kokkos's nvcc_wrapper would give nvcc this folder in place of the audit's.
  ::unsetenv("NVCC_WRAPPER_TMPDIR");

  const compiler_kind kind = identify(given.compiler);
  if (kind != compiler_kind::nvcc) {
    // clang checks every call of CUDA itself, but may link what nvcc has compiled.
    if (const auto program = linked_product(given.compiler))
      return audited_command(given).run_as_linker(*program);
    if (plan_of_host_compiler(given.compiler, kind).is_idle()) return run(given.compiler);
  }
  bypass_sccache(given.compiler);
  if (!given.is_behind_cache) {
    if (const auto status = compile_through_ccache(given, kind)) return *status;
  }
  // Only a real compile leaves files to analyse, and ccache would even store the dry run.
  ::setenv("CCACHE_DISABLE", "1", 1);
  if (given.is_behind_cache && has_option(given.compiler, {"-E"}))
    return preprocess_every_pass(given.compiler);
  audited_command audited(given);
  return kind == compiler_kind::nvcc
             ? audited.run_as_nvcc()
             : audited.run_as_host_compiler(plan_of_host_compiler(given.compiler, kind));
}

}  // namespace hstdev::audit
