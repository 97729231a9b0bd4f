#include "driver/cuda_source.hpp"

#include <set>

#include "checks/program/call_graph_builder.hpp"
#include "checks/program/linked_pointers.hpp"
#include "checks/trace.hpp"
#include "checks/unset_copy.hpp"
#include "checks/wording.hpp"
#include "driver/kept_files.hpp"
#include "driver/load.hpp"
#include "driver/summaries.hpp"
#include "model/names.hpp"
#include "read/source/comments.hpp"
#include "read/source/lines.hpp"
#include "util/codec.hpp"
#include "util/stack.hpp"

namespace hstdev::audit {
namespace {

// The wrong calls that may run and that no finding reports. nvcc's warnings about them stay.
std::vector<frame> unreported_calls(const reach& possible, const reach& reached,
                                    const options& given) {
  std::vector<frame> calls = possible.uses_of(role::host_function);
  if (given.severity.of(host_call_check.name) != level::off)
    std::erase_if(calls, [&](frame call) { return reached.includes(*call.function); });
  std::ranges::copy(possible.uses_of(role::maybe_host_function), std::back_inserter(calls));
  return calls;
}

std::vector<std::string> files_of(const unit& source, source_files& files) {
  std::set<std::string> names;
  const auto add_from = [&](const std::filesystem::path& preprocessed) {
    for_each_file(mapped_file(preprocessed).bytes(), files, [&](const source_file& each) {
      if (can_hold_comments(each)) names.insert(each.name);
    });
  };
  for (const device_pass& pass : source.devices) add_from(pass.preprocessed);
  if (source.host) add_from(source.host->preprocessed);
  return {names.begin(), names.end()};
}

std::size_t count_kernels(const program& whole) {
  std::set<std::string_view> names;
  for (const device_pass_code& device : whole.devices) {
    for (const symbol& each : device.code) {
      if (each.is == role::kernel) names.insert(each.name);
    }
  }
  return names.size();
}

void add_what_the_link_needs(unit_summary& file, const reach& possible, const reach& reached) {
  for (pattern_use& each : file.patterns) each.has_matched = possible.has_matched(each.pattern);
  const call_graph graph = call_graph_of(possible, reached);
  file.can_be_miscalled = can_be_miscalled(graph);
  file.encoded_call_graph = encoded(graph);
  file.copies = copies_in(reached, file.suppressions);
}

}  // namespace

bool can_hold_comments(const source_file& file) {
  // The others are the likes of <built-in>, and GCC's working folder.
  const bool is_file = !file.name.starts_with('<') && !file.name.ends_with('/');
  return is_file &&
         file.from > (file.name.starts_with("/usr/") ? origin::library : origin::standard);
}

lowered_unit lower_reached(const reach& reached) {
  const auto is_reached = [&](const symbol& each) { return reached.includes(each); };
  const auto is_allowed = [&](const symbol& each) {
    return !is_reached(each) && !patterns_matching(each.name, reached.allowed()).empty();
  };
  lowered_unit lowered = lower(reached.whole(), is_reached, is_allowed);
  lowered.code.names_pageable_access =
      lowered.code.counts_bytes &&
      std::ranges::any_of(lowered.code.files, [](const source_file& each) {
        return can_hold_comments(each) &&
               contains(text_of_source(each.name), "pageableMemoryAccess");
      });
  return lowered;
}

cuda_source_result analyse_cuda_source(const unit& source, const plan& steps, const options& given,
                                       const std::vector<call_warning>& warnings,
                                       const std::filesystem::path& scratch) {
  cuda_source_result result{summary_for(source.name, given), std::vector(warnings.size(), false)};
  unit_summary& file = result.file;
  try {
    on_large_stack([&] {
      source_files files(source.source, source.name, steps.toolkit_folders, steps.library_folders);
      const warning_matcher matcher(warnings, files);
      const program whole = load_program(source, steps, files, matcher, scratch);
      file.sources = files_of(source, files);
      file.suppressions = suppressions_in_files(file.sources);
      if (source.name == standard_input) {
        std::ranges::move(suppressions_in(read_file(source.source), source.name, check_names()),
                          std::back_inserter(file.suppressions));
      }
      const reach reached(whole, entry_points(whole), given.allowed);
      kept_files further(source, steps, files, scratch);
      const lowered_unit lowered = lower_reached(reached);
      check_context known(reached, lowered, given.severity.enabled(), further);
      file.findings = run_checks(known, file.suppressions);
      file.kernels = count_kernels(whole);
      file.over_budget = known.pointers().over_budget();
      const reach possible(whole, all_entry_points(whole), given.allowed);
      matcher.mark(unreported_calls(possible, reached, given), result.is_open);
      add_what_the_link_needs(file, possible, reached);
      if (whole.host) file.packed_code = packed_for_link(lowered.code);
    });
    complete(file, given);
  } catch (const std::runtime_error& error) {
    result = {unjudged_summary(source.name, error, given), std::vector(warnings.size(), true)};
  }
  return result;
}

cuda_source_result explain_failure(const unit& failed, const plan& steps, const options& given,
                                   const std::vector<call_warning>& warnings,
                                   const std::filesystem::path& scratch) {
  unit source = failed;
  std::erase_if(source.devices, [](const device_pass& pass) { return !exists(pass.result); });
  // The check of layouts would compile the host's code again, which may be what has failed.
  options without_layout = given;
  without_layout.severity.set(std::string(layout_check.name), level::off);
  while (!source.devices.empty()) {
    cuda_source_result result =
        analyse_cuda_source(source, steps, without_layout, warnings, scratch);
    if (result.file.is_analysed) return result;
    if (!source.host) break;
    source.host.reset();
  }
  return {summary_for(failed.name, given), std::vector(warnings.size(), true)};
}

}  // namespace hstdev::audit
