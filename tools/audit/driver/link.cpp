#include "driver/link.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>

#include "checks/program/joined_program.hpp"
#include "checks/program/linked_pointers.hpp"
#include "checks/trace.hpp"
#include "checks/unset_copy.hpp"
#include "driver/paperwork.hpp"
#include "read/object/carrier.hpp"
#include "util/stack.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<linked_object> objects_of(const std::vector<traced_input>& inputs) {
  if (inputs.empty()) throw std::runtime_error("the linker does not list its inputs under --trace");
  std::vector<linked_object> objects;
  for (object_file& each : objects_taken(inputs)) {
    std::vector<dossier> files = current_dossiers_of(elf_object(each.bytes));
    objects.push_back({std::move(each), std::move(files)});
  }
  return objects;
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
  // For another CPU it gives the line, and a wrong file.
  if (std::error_code ignored; !std::filesystem::is_regular_file(text.substr(0, colon), ignored))
    return {};
  return {text.substr(0, colon), static_cast<int>(line.value_or(0))};
}

void find_wrong_calls(const std::vector<linked_object>& objects, dossier& result,
                      const options& given, const std::filesystem::path& scratch) {
  joined_program joined(objects, spelled_here);
  const program no_single_source;
  const reach reached(no_single_source, joined.entries(), given.allowed);
  for (pattern_use& each : result.patterns) each.has_matched = reached.has_matched(each.pattern);

  std::vector<frame> sites;
  std::ranges::transform(joined.faults_in(reached), std::back_inserter(sites), &fault::site);
  const auto located =
      joined.locate(reached.ways_to(sites), [&](const auto& object, auto section, auto offset) {
        return line_in_debug_information(object, section, offset, scratch);
      });
  std::ranges::move(allowances_in_files({located.begin(), located.end()}),
                    std::back_inserter(result.allowances));
  result.findings = findings_of(joined.faults_in(reached), reached, result.allowances);
}

}  // namespace

traced_link::traced_link(const command& words, const std::filesystem::path& scratch,
                         const std::filesystem::path& errors) {
  const auto output = scratch / "linker.log";
  status = run(joined(words, {trace_options.begin(), trace_options.end()}),
               {.output = output, .errors = errors});
  linker_trace trace = read_linker_trace(read_file(output));
  std::cout << trace.other_output << std::flush;
  inputs = std::move(trace.inputs);
}

dossier judge_program(const std::filesystem::path& program, const std::vector<traced_input>& inputs,
                      const std::vector<dossier>& discarded, const options& given,
                      const std::filesystem::path& scratch) {
  dossier result = dossier_for(program, given);
  try {
    std::vector<linked_object> objects = objects_of(inputs);
    if (!discarded.empty()) objects.insert(objects.begin(), {{}, discarded});
    std::vector<dossier> with_copies;
    std::vector<const dossier*> files;
    bool can_be_miscalled = false;
    for (linked_object& object : objects) {
      for (dossier& file : object.dossiers) {
        respell_paths(file);
        for (allowance each : file.allowances) {
          each.is_used = false;
          result.allowances.push_back(std::move(each));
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
      if (!is_allowed(each, result.allowances)) result.findings.push_back(std::move(each));
    }
    std::erase_if(result.findings,
                  [&](const finding& each) { return given.severity.of(each.check) == level::off; });
    // The objects' own dossiers tell of the others.
    std::erase_if(result.allowances, [](const allowance& each) { return !each.is_used; });
    complete(result, given);
  } catch (const std::runtime_error& error) {
    result = unjudged_dossier(program, error, given);
  }
  result.is_program = true;
  return result;
}

}  // namespace hstdev::audit
