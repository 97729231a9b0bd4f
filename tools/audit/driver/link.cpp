#include "driver/link.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <utility>

#include "checks/program/joined_program.hpp"
#include "checks/program/linked_pointers.hpp"
#include "checks/trace.hpp"
#include "checks/unset_copy.hpp"
#include "driver/command_line.hpp"
#include "driver/compiler.hpp"
#include "driver/summaries.hpp"
#include "output/text.hpp"
#include "read/object/summary_section.hpp"
#include "util/stack.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// The CUDA objects in the toolkit's own libraries are not the user's to audit.
bool is_in_toolkit(const object_file& object) {
  const std::filesystem::path archive =
      object.name.substr(0, object.name.rfind('(' + object.member));
  return !object.member.empty() && exists(archive.parent_path() / "libcudart_static.a");
}

// Why the link learns nothing, or not enough, from that object. Empty if it does.
std::string_view gap_in(const elf_object& code, const std::vector<unit_summary>& files) {
  if (files.empty() && has_summaries(code)) return "it is from another version of hstdev-audit";
  const auto has_call_graph = [](const unit_summary& file) {
    return !file.encoded_call_graph.empty();
  };
  if (std::cmp_greater(count_cuda_sources(code), std::ranges::count_if(files, has_call_graph)))
    return files.empty() ? compiled_without_audit : "a part of it was compiled without the audit";
  const bool is_slim = std::ranges::count(code.symbols(), "__gnu_lto_slim", &elf_symbol::name) > 0;
  return is_slim && std::ranges::none_of(files, has_call_graph)
             ? "it has no machine code to find its calls in, as under -flto"
             : "";
}

std::vector<linked_object> objects_of(const link_result& link,
                                      std::vector<unjudged_file>& skipped) {
  if (link.inputs.empty())
    throw std::runtime_error("the linker does not list its inputs under --trace");
  for (const std::string& each : link.lost_sources)
    skipped.push_back({each, "the command that links it does not keep its object"});
  std::vector<linked_object> objects;
  for (object_file& each : objects_taken(link.inputs, skipped)) {
    std::vector<unit_summary> files = current_summaries_of(elf_object(each.bytes));
    objects.push_back({std::move(each), std::move(files)});
  }
  return objects;
}

// In a program without CUDA code they do not matter.
void name_unchecked_objects(const std::vector<linked_object>& objects, bool has_checked_cuda,
                            const options& given, unit_summary& program) {
  std::string unchecked_cuda;
  for (const auto& [file, summaries] : objects) {
    if (is_in_toolkit(file)) continue;
    const elf_object code(file.bytes);
    if (const std::string_view gap = gap_in(code, summaries); !gap.empty())
      program.skipped.push_back({file.name, std::string(gap)});
    if (count_cuda_sources(code) == 0) continue;
    has_checked_cuda |= !summaries.empty();
    if (summaries.empty()) unchecked_cuda = file.name;
  }
  if (has_checked_cuda) return;
  if (unchecked_cuda.empty()) {
    program.skipped.clear();
  } else if (given.severity.of(unjudged_check.name) != level::off) {
    std::cerr << line_at({}, "warning",
                         "no kernel of " + program.name + " is audited. Compile its CUDA sources " +
                             "under this audit too, such as that of " + unchecked_cuda);
  }
}

// With these options the linker prints lines that cannot be told from those of its trace.
bool lists_files_itself(const command& for_linker) {
  return std::ranges::any_of(for_linker, [](std::string_view word) {
    if (word.starts_with("--")) word.remove_prefix(1);
    return is_one_of(word, {"-M", "-t", "-trace", "-cref", "-Map=-", "-Map=/dev/stdout", "-",
                            "/dev/stdout"}) ||
           starts_with_one_of(word, {"-print-", "-verbose", "-why-"});
  });
}

location line_in_debug_information(const object_file& object, std::string_view section,
                                   std::uint64_t offset, const std::filesystem::path& scratch) {
  if (elf_object(object.bytes).find(".debug_line") == nullptr) return {};
  const auto copy = scratch / "located.o";
  const auto answer = scratch / "line.txt";
  write_file(copy, object.bytes);
  run({"addr2line", "-e", copy, "-j", std::string(section), hex_of_number(offset)},
      {.output = answer, .errors = "/dev/null"});
  // As in `main.cpp:3 (discriminator 1)`, or `??:?`.
  const std::string text = read_file(answer);
  const std::size_t colon = std::min(text.rfind(':'), text.size());
  const auto line =
      number_in(before(before(after(std::string_view(text).substr(colon), ":"), "\n"), " "));
  // For another CPU, addr2line gives the right line and a wrong file.
  if (std::error_code ignored; !std::filesystem::is_regular_file(text.substr(0, colon), ignored))
    return {};
  return {text.substr(0, colon), static_cast<int>(line.value_or(0))};
}

void find_wrong_calls(const std::vector<linked_object>& objects, unit_summary& result,
                      const options& given, const std::filesystem::path& scratch) {
  joined_program joined(objects, spelled_here);
  const program no_single_source;
  const reach reached(no_single_source, joined.entries(), given.allowed);
  for (pattern_use& each : result.patterns) each.has_matched = reached.has_matched(each.pattern);

  std::vector<frame> sites;
  std::ranges::transform(joined.faults_in(reached), std::back_inserter(sites), &fault::site);
  const auto located =
      joined.locate(reached.paths_to(sites), [&](const auto& object, auto section, auto offset) {
        return line_in_debug_information(object, section, offset, scratch);
      });
  std::ranges::move(suppressions_in_files({located.begin(), located.end()}),
                    std::back_inserter(result.suppressions));
  result.findings = findings_of(joined.faults_in(reached), reached, result.suppressions);
}

}  // namespace

link_result run_link(const command& words, const std::filesystem::path& scratch,
                     const std::filesystem::path& errors) {
  const bool is_linker = kind_by_name(words) == compiler_kind::linker;
  // Only when it is asked twice does GNU ld name the members that it takes from an archive.
  const command trace = is_linker ? command{"--trace", "--trace"}
                                  : command{"-Xlinker", "--trace", "-Xlinker", "--trace"};
  const bool links_twice = lists_files_itself(is_linker ? words : linker_options(words));
  const auto output = scratch / "linker.log";
  int status =
      run(joined(words, trace), {.output = output, .errors = links_twice ? "/dev/null" : errors});
  linker_trace traced = read_linker_trace(read_file(output));
  if (links_twice) {
    status = run(words, {.errors = errors});
  } else {
    std::cout << traced.other_output << std::flush;
  }
  return {status, std::move(traced.inputs), host_sources_in(with_response_files(words))};
}

unit_summary analyse_program(const std::filesystem::path& program, const link_result& link,
                             const std::vector<unit_summary>& discarded, const options& given,
                             const std::filesystem::path& scratch) {
  unit_summary result = summary_for(program, given);
  try {
    std::vector<linked_object> objects = objects_of(link, result.skipped);
    const auto has_kernels = [](const unit_summary& file) { return file.kernels > 0; };
    name_unchecked_objects(objects, std::ranges::any_of(discarded, has_kernels), given, result);
    if (!discarded.empty()) objects.insert(objects.begin(), {{}, discarded});
    std::vector<unit_summary> with_copies;
    std::vector<const unit_summary*> files;
    bool can_be_miscalled = false;
    for (linked_object& object : objects) {
      for (unit_summary& file : object.summaries) {
        respell_paths(file);
        for (suppression each : file.suppressions) {
          each.is_used = false;
          result.suppressions.push_back(std::move(each));
        }
        files.push_back(&file);
        can_be_miscalled |= file.can_be_miscalled;
        if (!file.copies.empty()) with_copies.push_back(file);
      }
    }
    if (can_be_miscalled) find_wrong_calls(objects, result, given, scratch);
    on_large_stack([&] {
      find_wrong_pointers(files, given.severity.enabled(), given.allowed, spelled_here, result);
    });
    for (finding& each : find_unset_copies(with_copies)) {
      if (!is_suppressed(each, result.suppressions)) result.findings.push_back(std::move(each));
    }
    std::erase_if(result.findings,
                  [&](const finding& each) { return given.severity.of(each.check) == level::off; });
    // The objects' own summaries have the unused suppressions.
    std::erase_if(result.suppressions, [](const suppression& each) { return !each.is_used; });
    complete(result, given);
  } catch (const std::runtime_error& error) {
    result = unjudged_summary(program, error, given);
  }
  result.is_program = true;
  return result;
}

}  // namespace hstdev::audit
