#include "driver/launcher.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "checks/unjudged.hpp"
#include "driver/load.hpp"
#include "driver/products.hpp"
#include "driver/verdict.hpp"
#include "output/text.hpp"
#include "read/nvcc_output.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

void print(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// Where one of `words` stands in `compiler` as nvcc's own, and not as the value of an option.
auto find_own_word(auto& compiler, std::initializer_list<std::string_view> words) {
  const auto before_it = std::ranges::adjacent_find(
      compiler, [&](const std::string& previous, const std::string& word) {
        const bool takes_it =
            !contains(previous, "=") &&
            (previous.starts_with("-X") || previous.ends_with("-options") ||
             previous.ends_with("-args") ||
             is_one_of(previous, {"-o", "--output-file", "-MF", "--dependency-output"}));
        return is_one_of(word, words) && !takes_it;
      });
  return before_it == compiler.end() ? before_it : before_it + 1;
}

bool has_own_word(const command& compiler, std::initializer_list<std::string_view> words) {
  return find_own_word(compiler, words) != compiler.end();
}

// The audit settles nvcc's warnings about calls, so they must not end the compile. A warning that
// --Werror all-warnings would promote can be heard only as a remark.
command options_to_hear_warnings(const plan& steps) {
  std::string remarks = "--remarks";
  for (const std::string_view number : split_at_commas(call_warning_numbers)) {
    if (!contains_word(steps.suppressed_warnings, number))
      remarks.append(",--diag_remark=").append(number);
  }
  if (steps.promotes_warnings) return {"-Xcudafe=" + remarks};
  return {"--diag-warn=" + std::string(call_warning_numbers)};
}

class audited_command {
 public:
  explicit audited_command(const options& given) : given_(given), compiler_(given.compiler) {}

  int run_and_judge() {
    std::optional<plan> steps;
    try {
      steps = plan_as_given();
      if (!steps) return pass_on_rejection();
      if (steps->units.empty()) return run(compiler_);
      steps = plan_with_kept_files(*steps);
    } catch (const unreadable& error) {
      findings_.push_back(unjudged("", std::string("cannot read ") + error.what()));
      return report() ? run(compiler_) : EXIT_FAILURE;
    }
    const leftovers kept(steps->temporaries);
    return steps->is_judged_first ? judge_then_compile(*steps) : compile_then_judge(*steps);
  }

 private:
  // What --keep leaves outside the scratch folder, and nvcc alone would have removed.
  class leftovers {
   public:
    explicit leftovers(const std::vector<std::filesystem::path>& files) : files_(files) {}
    leftovers(const leftovers&) = delete;
    leftovers& operator=(const leftovers&) = delete;
    ~leftovers() {
      std::error_code ignored;
      for (const auto& file : files_) remove(file, ignored);
    }

   private:
    const std::vector<std::filesystem::path>& files_;
  };

  std::optional<plan> dry_run(const command& extra) const {
    // With several threads, the dry run of nvcc (12.2, 12.6) fails on a file that it has not made.
    const command dry = joined(joined(compiler_, {"--dryrun", "--threads=1"}), extra);
    if (run(dry, {.input = "/dev/null", .output = log_, .errors = log_}) != 0) return std::nullopt;
    try {
      plan steps = read_plan(read_file(log_));
      const bool only_asks =
          has_own_word(compiler_, {"--version", "-V", "--help", "-h", "--list-gpu-arch", "-arch-ls",
                                   "--list-gpu-code", "-code-ls"});
      if (!steps.has_steps && !only_asks) throw unreadable("it shows no step");
      return steps;
    } catch (const unreadable& error) {
      throw unreadable(std::string("the output of nvcc --dryrun: ") + error.what());
    }
  }

  // nvcc gives standard input another name in each run, so that becomes a file first.
  std::optional<plan> plan_as_given() {
    std::optional<plan> steps = dry_run({});
    const auto dash = find_own_word(compiler_, {"-"});
    if (!steps || steps->units.empty() || dash == compiler_.end()) return steps;
    *dash = scratch_.path() / "stdin";
    write_file(*dash, std::string(std::istreambuf_iterator<char>(std::cin), {}));
    return dry_run({});
  }

  plan plan_with_kept_files(const plan& as_given) {
    const device_pass& pass = as_given.units.front().devices.front();
    const bool is_temporary = pass.preprocessed.parent_path() == scratch_.path() ||
                              std::ranges::count(as_given.temporaries, pass.preprocessed) > 0;
    if (is_temporary) keep_ = {"--keep", "--keep-dir", scratch_.path()};
    if (pass.code.empty()) {
      for (const std::string file : {"gen_c", "stub", "gen_device"}) {
        keep_.push_back("-Xcicc=--" + file + "_file_name,\"" + (scratch_.path() / file).string() +
                        '"');
      }
    }

    hear_ = options_to_hear_warnings(as_given);
    plan steps = dry_run(joined(keep_, hear_)).value_or(plan{});
    if (steps.units.empty() || steps.units.front().devices.front().code.empty()) {
      throw unreadable("the device code, which nvcc does not keep");
    }
    steps.temporaries = as_given.temporaries;
    steps.shows_remarks = as_given.shows_remarks;
    for (unit& source : steps.units) {
      if (source.host) steps.temporaries.push_back(source.host->description());
      if (source.source == scratch_.path() / "stdin") source.name = "<stdin>";
    }
    return steps;
  }

  // nvcc itself says best what is wrong with its command line. Without --dryrun, whatever else
  // rejected the dry run would go on to leave an object that nothing has judged.
  int pass_on_rejection() const {
    const int status = run(joined(compiler_, {"--dryrun"}),
                           {.input = "/dev/null", .output = log_, .errors = log_});
    const std::string complaint = read_file(log_);
    print(complaint);
    if (status == 0 || !contains(complaint, "nvcc")) {
      throw unreadable("the steps of the compile: " + compiler_.front() +
                       " is not nvcc, or does not pass --dryrun on to it");
    }
    return status;
  }

  int compile_then_judge(const plan& steps) {
    for (const unit& source : steps.units) remove_stale_files(source);
    provisional_products products(steps.products, scratch_.path());
    const command additions =
        joined(joined(keep_, hear_), options_to_describe(steps, scratch_.path()));
    const int status = run(joined(compiler_, additions), {.errors = log_});
    products.set_aside();

    const nvcc_output output(read_file(log_), steps.promotes_warnings && !steps.shows_remarks);
    std::vector is_open(output.warnings().size(), false);
    for (const unit& source : steps.units) {
      const verdict result =
          status == 0 ? judge(source, steps, given_, output.warnings(), scratch_.path())
                      : explain_failure(source, steps, given_, output.warnings(), scratch_.path());
      std::ranges::copy(result.findings, std::back_inserter(findings_));
      std::transform(is_open.begin(), is_open.end(), result.is_open.begin(), is_open.begin(),
                     std::logical_or());
    }
    print(output.text(is_open));
    const bool passes = report();
    if (status != 0) return status;
    if (!passes) return EXIT_FAILURE;
    products.accept();
    return EXIT_SUCCESS;
  }

  // Each source has its turn with nvcc's front end, before the command itself runs.
  int judge_then_compile(const plan& steps) {
    {
      // An older product must not pass for this command's.
      provisional_products products(steps.products, scratch_.path());
      for (const unit& source : steps.units) {
        remove_stale_files(source);
        const command front_end = joined(steps.environment, {"sh", "-e", "-c", source.front_end});
        const int status = run(front_end, {.output = log_, .errors = log_});
        const nvcc_output output(read_file(log_), steps.promotes_warnings && !steps.shows_remarks);
        if (status != 0) {
          print(output.text(std::vector(output.warnings().size(), true)));
          return status;
        }
        const verdict result = judge(source, steps, given_, output.warnings(), scratch_.path());
        std::ranges::copy(result.findings, std::back_inserter(findings_));
        print(output.warnings_alone(result.is_open));
      }
      if (!report()) return EXIT_FAILURE;
      products.accept();
    }
    return run(joined(compiler_, {"--diag-suppress=" + std::string(call_warning_numbers)}));
  }

  // Those of an earlier --keep could pass for this compile's.
  static void remove_stale_files(const unit& source) {
    if (source.host) std::filesystem::remove(source.host->description());
    for (const device_pass& pass : source.devices) {
      std::filesystem::remove(pass.code);
      if (is_regular_file(symlink_status(pass.result))) std::filesystem::remove(pass.result);
    }
  }

  // Prints the findings, and returns whether none is an error.
  bool report() const {
    print(text_of(findings_, given_.severity));
    throw_if_interrupted();
    return std::ranges::none_of(findings_, [&](const finding& each) {
      return given_.severity.of(each.check) == level::error;
    });
  }

  const options& given_;
  command compiler_;
  scratch_folder scratch_;
  std::filesystem::path log_ = scratch_.path() / "nvcc.log";
  command keep_;
  command hear_;
  std::vector<finding> findings_;
};

}  // namespace

int launch(const options& given) {
  catch_signals();
  // Only a real compile leaves files to judge, and ccache would even store the dry run.
  ::setenv("CCACHE_DISABLE", "1", 1);
  // clang judges every call itself, and these options make nvcc compile nothing.
  const bool needs_no_audit =
      std::filesystem::path(given.compiler.front()).filename().native().starts_with("clang") ||
      has_own_word(given.compiler, {"--dryrun", "-dryrun", "--clean-targets", "-clean"});
  return needs_no_audit ? run(given.compiler) : audited_command(given).run_and_judge();
}

}  // namespace hstdev::audit
