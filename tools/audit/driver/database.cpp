#include "driver/database.hpp"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "driver/command_line.hpp"
#include "driver/compiler.hpp"
#include "driver/products.hpp"
#include "driver/report.hpp"
#include "driver/summaries.hpp"
#include "read/compile_database.hpp"
#include "read/object/summary_section.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return !(path.lexically_relative(folder) / "").native().starts_with("../");
}

// Without those in other languages, and those that precompile a header.
std::vector<database_entry> entries_to_check(const options& given) {
  std::vector<database_entry> entries = read_compile_database(given.database);
  std::erase_if(entries, [](const database_entry& each) {
    return !compiles_cuda(each.compiler) && (!has_source_extension(each.source) ||
                                             has_option(each.compiler, {"c++-header", "c-header"}));
  });
  if (given.paths.empty()) return entries;
  for (const std::filesystem::path& path : given.paths) {
    if (std::ranges::none_of(entries, [&](const database_entry& each) {
          return is_within(each.source, real_path(path));
        }))
      throw std::runtime_error("the database has no entry in CUDA, C or C++ for " + path.string());
  }
  std::erase_if(entries, [&](const database_entry& each) {
    return std::ranges::none_of(given.paths, [&](const std::filesystem::path& path) {
      return is_within(each.source, real_path(path));
    });
  });
  return entries;
}

bool takes_output_as_value(std::string_view option) {
  return is_one_of(option, {"-o", "--output", "--output-file", "-odir", "--output-directory"}) ||
         is_one_of(option, {"-MF", "-MT", "-MQ", "-MJ", "--dependency-output",
                            "--dependency-target-name"}) ||
         is_one_of(option, {"--keep-dir", "-keep-dir", "--time", "-time", "-dumpdir", "-dumpbase",
                            "--serialize-diagnostics"});
}

// The compiler's other files, such as those for coverage, go beside the object.
bool writes_a_file(std::string_view option) {
  return takes_output_as_value(before(option, "=")) || names_output(option) ||
         is_one_of(option, {"--keep", "-keep"}) ||
         starts_with_one_of(
             option, {"-M", "-Wp,-M", "--generate-dependencies",
                      "--generate-nonsystem-dependencies", "-save-temps", "--save-temps",
                      "-ftime-trace", "-fopt-info", "-fdump-", "-fdeps-", "-fmodule-output"});
}

command without_output_options(const command& compiler) {
  const std::size_t first = first_argument(compiler);
  command words;
  for (std::size_t i = 0; i < compiler.size(); ++i) {
    if (i < first || !writes_a_file(compiler[i])) {
      words.push_back(compiler[i]);
    } else if (!words.empty() && takes_any_word(words.back())) {
      words.pop_back();  // as in `-Xcompiler -save-temps`
    } else if (takes_output_as_value(compiler[i]) && i + 1 < compiler.size() &&
               !compiler[i + 1].starts_with('-')) {
      ++i;
    }
  }
  return words;
}

// The audit in front of the entry's compiler, with all output in `folder`.
parallel_job job_for(const database_entry& entry, const options& given,
                     const std::filesystem::path& folder) {
  create_directory(folder);
  const std::filesystem::path home = std::filesystem::current_path();
  current_path(entry.folder);
  command compiler = with_response_files(entry.compiler);
  command audit{own_program()};
  // A build that is audited already contributes its levels and patterns.
  if (std::filesystem::path(compiler.front()).filename() == "hstdev-audit") {
    const options its_own = read_options({compiler.begin() + 1, compiler.end()});
    audit = joined(audit, its_own.for_analysis);
    compiler = its_own.compiler;
  }
  current_path(home);
  return {joined(joined(joined(audit, given.for_analysis), without_output_options(compiler)),
                 {"-o", folder / "entry.o"}),
          entry.folder, folder / "log"};
}

class database_results {
 public:
  explicit database_results(const options& given) : given_(given) {}

  void add(const database_entry& entry, const std::filesystem::path& folder, int status) {
    const std::filesystem::path object = folder / "entry.o";
    std::vector<unit_summary> found;
    if (exists(sidecar_of(object))) {
      found = summaries_in(read_file(sidecar_of(object)));
    } else if (can_hold_summary(object)) {
      found = summaries_of(elf_object(mapped_file(object).bytes()));
    }
    const auto explains_failure = [](const unit_summary& file) {
      return std::ranges::any_of(file.findings, &finding::is_error);
    };
    if (status != EXIT_SUCCESS && std::ranges::none_of(found, explains_failure)) {
      add_failure(entry, "its command fails\n" + read_file(folder / "log"));
    } else if (found.empty()) {
      const bool is_elf_or_absent = !exists(object) || can_hold_summary(object);
      skipped_.insert({spelled_here({}, entry.source),
                       is_elf_or_absent
                           ? "the audit reads CUDA under nvcc, and C and C++ under GCC and clang"
                           : "its result is no ELF object, as under clang's -flto"});
    }
    for (unit_summary& file : found) {
      respell_paths(file);
      file.encoded_call_graph = file.packed_code = {};
      files_.push_back(std::move(file));
    }
  }

  void add_failure(const database_entry& entry, const std::string& cause) {
    const std::string name = spelled_here({}, entry.source);
    files_.push_back(unjudged_summary(name, std::runtime_error(name + ": " + cause), given_));
  }

  build_report conclusion() && { return {files_, std::move(skipped_)}; }

 private:
  const options& given_;
  std::vector<unit_summary> files_;
  std::set<unjudged_file> skipped_;
};

void show_progress(const std::string& text) {
  if (::isatty(STDERR_FILENO) != 0) std::cerr << "\r\x1b[K" << text << std::flush;
}

}  // namespace

int check_database(const options& given) {
  catch_signals();
  // The project's cache may lie in its build folder.
  ::setenv("CCACHE_DISABLE", "1", 1);
  const scratch_folder scratch;
  database_results results(given);
  std::vector<database_entry> entries;
  std::vector<parallel_job> jobs;
  for (const database_entry& each : entries_to_check(given)) {
    if (!is_directory(each.folder)) {
      results.add_failure(each, "there is no folder " + each.folder.string());
      continue;
    }
    jobs.push_back(job_for(each, given, scratch.path() / std::to_string(jobs.size())));
    entries.push_back(each);
  }

  std::size_t done = 0;
  const auto count = [&] {
    return '[' + std::to_string(done) + '/' + std::to_string(jobs.size()) + "] ";
  };
  show_progress(count());
  run_in_parallel(jobs, given.jobs, [&](std::size_t index, int status) {
    const std::filesystem::path folder = jobs[index].log.parent_path();
    results.add(entries[index], folder, status);
    remove_all(folder);
    ++done;
    show_progress(count() + entries[index].source.filename().string());
  });
  show_progress("");
  return report(std::move(results).conclusion(), given);
}

}  // namespace hstdev::audit
