#include "driver/host_source.hpp"

#include "checks/program/linked_pointers.hpp"
#include "checks/trace.hpp"
#include "driver/command_line.hpp"
#include "driver/cuda_source.hpp"
#include "driver/load.hpp"
#include "driver/summaries.hpp"
#include "util/stack.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

void add_include_folders(plan& steps, const command& words) {
  for (std::size_t i = 1; i < words.size(); ++i) {
    std::string_view folder = words[i];
    const bool is_system = skip(folder, "-isystem");
    if (!is_system && !skip(folder, "-I")) continue;
    if (folder.empty() && i + 1 < words.size()) folder = words[i + 1];
    if (exists(std::filesystem::path(folder) / "cuda_runtime.h")) {
      steps.toolkit_folders.emplace_back(folder);
    } else if (is_system) {
      steps.library_folders.emplace_back(folder);
    }
  }
}

}  // namespace

plan plan_of_host_compiler(const command& compiler, compiler_kind kind) {
  const command words = with_response_files(compiler);
  const std::vector<std::string> sources = host_sources_in(words);
  plan steps;
  steps.host_is_clang = kind == compiler_kind::clang;
  if (!is_one_of(kind, {compiler_kind::gcc, compiler_kind::clang}) || !has_option(words, {"-c"}) ||
      has_option(words, {"-E", "-S", "-M", "-MM", "-fsyntax-only", "-###"}))
    return steps;
  add_include_folders(steps, words);
  for (const std::string& each : sources) {
    command alone = words;
    std::erase_if(alone, [&](const std::string& word) {
      return word != each && std::ranges::count(sources, word) > 0;
    });
    const std::optional<std::filesystem::path> object = sole_object(alone);
    if (!object) continue;
    steps.host_sources.push_back({each, std::move(alone), *object});
    steps.products.push_back(*object);
  }
  return steps;
}

unit_summary analyse_host_source(const host_source& source, const plan& steps, const options& given,
                                 const std::filesystem::path& scratch) {
  unit_summary file = summary_for(normal_name(source.source), given);
  try {
    on_large_stack([&] {
      source_files files(source.source, file.name, steps.toolkit_folders, steps.library_folders);
      const program whole = load_host_source(source, steps, files, scratch);
      const reach reached(whole, entry_points(whole), given.allowed);
      const lowered_unit lowered = lower_reached(reached);
      for (const source_file& each : lowered.code.files) {
        if (can_hold_comments(each)) file.sources.push_back(each.name);
      }
      if (std::ranges::count(file.sources, file.name) == 0) file.sources.push_back(file.name);
      file.suppressions = suppressions_in_files(file.sources);
      for (pattern_use& each : file.patterns) each.has_matched = reached.has_matched(each.pattern);

      const linked_units code({&lowered.code});
      const pointer_findings pointers(code, scope::unit, given.severity.enabled());
      file.findings = pointers.all();
      std::erase_if(file.findings,
                    [&](const finding& each) { return is_suppressed(each, file.suppressions); });
      std::ranges::sort(file.findings);
      file.over_budget = pointers.over_budget();
      file.packed_code = packed_for_link(lowered.code);
    });
  } catch (const std::runtime_error& error) {
    file = summary_for(file.name, given);
    file.is_analysed = false;
    file.cause = before(error.what(), "\n");
    if (dynamic_cast<const unreadable*>(&error) != nullptr) file.cause.insert(0, "cannot read ");
  }
  complete(file, given);
  return file;
}

}  // namespace hstdev::audit
