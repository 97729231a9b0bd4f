#include "driver/cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "driver/command_line.hpp"
#include "driver/dry_run.hpp"
#include "driver/products.hpp"
#include "driver/summaries.hpp"
#include "output/text.hpp"
#include "read/object/summary_section.hpp"
#include "util/codec.hpp"
#include "util/files.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace hstdev::audit {
namespace {

constexpr const char* options_variable = "HSTDEV_DETAIL_AUDIT_OPTIONS";

// A setting of the ccache that the command runs, from its environment or its configuration.
std::string ccache_setting(command compiler, std::size_t ccache, const std::string& name,
                           const std::filesystem::path& scratch) {
  compiler.resize(ccache + 1);
  // Called by the compiler's name, ccache would pass the option on to the compiler.
  if (const auto programs = programs_named(compiler.back()); !programs.empty())
    compiler.back() = programs.front();
  const auto answer = scratch / name;
  run(joined(compiler, {"--get-config", name}), {.output = answer, .errors = "/dev/null"});
  return std::string(before(read_file(answer), "\n"));
}

command ccache_environment(const options& given, compiler_kind kind, std::size_t ccache,
                           const std::filesystem::path& scratch) {
  // ccache hashes the contents of this file, and so keeps the entries of each audit apart.
  const auto identity = scratch / "identity";
  write_file(identity, std::string(source_digest) + given.settings());
  const std::string audit = own_program() + ' ';
  command variables{"CCACHE_PREFIX=" + audit + environment_value("CCACHE_PREFIX"),
                    "CCACHE_EXTRAFILES=" + identity.native() + ':' +
                        ccache_setting(given.compiler, ccache, "extra_files_to_hash", scratch),
                    "CCACHE_CPP2=1",  // it must compile the source, and not what it has hashed
                    std::string(options_variable) + '=' + encoded(given.as_given)};
  if (kind == compiler_kind::nvcc)
    variables.push_back("CCACHE_PREFIX_CPP=" + audit + environment_value("CCACHE_PREFIX_CPP"));
  return variables;
}

// ccache gives a hit when only comments have changed, but a comment may be a suppression.
bool is_up_to_date(const unit_summary& file, const options& given) {
  const auto say_the_same = [](const suppression& first, const suppression& second) {
    return first.where == second.where && first.line == second.line && first.check == second.check;
  };
  return file.settings == given.settings() &&
         std::ranges::equal(file.suppressions, suppressions_in_files(file.sources), say_the_same);
}

// Adapts a summary to this checkout, as another may have filled the cache. Returns whether it has
// changed.
bool adopt(unit_summary& file, const options& given) {
  const std::pair as_cached(file.folder, file.findings);
  complete(file, given);
  return std::pair(file.folder, file.findings) != as_cached;
}

}  // namespace

std::optional<command> take_options_from_before_cache() {
  const std::string words = environment_value(options_variable);
  ::unsetenv(options_variable);
  if (words.empty()) return std::nullopt;
  ::unsetenv("CCACHE_PREFIX");
  ::unsetenv("CCACHE_PREFIX_CPP");
  return decoded<command>(words);
}

int preprocess_every_pass(const command& preprocessor) {
  const scratch_folder scratch;
  command compiler = preprocessor;
  compiler[find_option(compiler, {"-E"}).value_or(0)] = "-c";
  plan steps;
  try {
    steps = steps_of(compiler, scratch.path());
  } catch (const rejected&) {
    return EXIT_FAILURE;  // ccache then runs the compile, which says why
  }
  if (steps.units.empty()) return run(preprocessor);
  std::string text;
  for (const auto& [script, output] : steps.preprocessor_steps) {
    if (const int status = run(joined(steps.environment, {"sh", "-c", script})); status != 0)
      return status;
    text += read_file(output);
    remove(output);
  }
  const auto output = find_option(compiler, {"-o"});
  write_file(output ? compiler.at(*output + 1) : "/dev/stdout", text);
  return EXIT_SUCCESS;
}

std::optional<int> compile_through_ccache(const options& given, compiler_kind kind) {
  const auto object = sole_object(given.compiler);
  const auto ccache = find_launcher(given.compiler, "ccache");
  if (!ccache || !object || (exists(*object) && !is_plain_file(*object))) return std::nullopt;
  const scratch_folder scratch;
  const auto log = scratch.path() / "ccache.log";
  provisional_products products({*object}, {}, scratch.path());
  const command variables = ccache_environment(given, kind, *ccache, scratch.path());
  for (const command& again : {command{}, command{"CCACHE_RECACHE=1"}}) {
    const int status = run(given.compiler, {.errors = log}, joined(variables, again));
    if (status != EXIT_SUCCESS) {
      std::cerr << read_file(log);
      return status;
    }
    products.set_aside();
    const auto held_back = products.where_now(*object);
    if (!can_hold_summary(held_back)) break;
    const mapped_file cached(held_back);
    const elf_object code(cached.bytes());
    std::vector<unit_summary> files = current_summaries_of(code);
    if (files.empty() && count_cuda_sources(code) > 0) break;
    if (!files.empty() && !is_up_to_date(files.front(), given)) continue;
    if (!files.empty() && adopt(files.front(), given)) attach(files, held_back);
    std::cerr << read_file(log);
    if (!conclude(files, given)) {
      write_sidecar(files, *object);
      return EXIT_FAILURE;
    }
    products.accept();
    return EXIT_SUCCESS;
  }
  return std::nullopt;
}

void bypass_sccache(command& compiler) {
  const auto position = find_launcher(compiler, "sccache");
  if (!position) return;
  const auto found = compiler.begin() + static_cast<std::ptrdiff_t>(*position);
  const std::string name = std::filesystem::path(*found).filename();
  const auto next = compiler.erase(found);
  if (name != "sccache") {
    auto programs = programs_named(name);
    std::erase_if(programs, [](const auto& each) { return each.filename() == "sccache"; });
    if (programs.empty()) throw std::runtime_error("PATH has no " + name + " but that of sccache");
    compiler.insert(next, programs.front());
  }
  if (compiler.empty()) throw std::invalid_argument("no compiler is given");
  std::cerr << line_at({}, "note",
                       "this command bypasses sccache, which cannot cache an audit; ccache can");
}

}  // namespace hstdev::audit
