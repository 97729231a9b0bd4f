#include "checks/program/linked_pointers.hpp"

#include <set>
#include <utility>

#include "checks/pointer_findings.hpp"
#include "checks/trace.hpp"
#include "util/codec.hpp"
#include "util/compression.hpp"

namespace hstdev::audit {

namespace {

struct compiled_file {
  const unit_summary* summary;
  ir::unit code;
};

// GCC's names of members and clang's offsets cannot be compared. So this keeps the files of the
// compiler that has the program's kernels. The report names the others.
void keep_one_compiler(std::vector<compiled_file>& files, unit_summary& program) {
  const auto kernels_of = [](const compiled_file& file) { return file.summary->kernels; };
  const bool is_clang = std::ranges::max_element(files, {}, kernels_of)->code.counts_bytes;
  const auto is_of_other = [&](const compiled_file& file) {
    return file.code.counts_bytes != is_clang;
  };
  for (const compiled_file& each : files) {
    if (!is_of_other(each)) continue;
    program.skipped.push_back(
        {each.summary->name,
         "the link cannot follow its pointers, as the program mixes GCC and clang"});
  }
  std::erase_if(files, is_of_other);
}

}  // namespace

std::string packed_for_link(const ir::unit& code) { return compressed(encoded(code)); }

void find_wrong_pointers(const std::vector<const unit_summary*>& files,
                         const std::vector<const check*>& checks,
                         const std::vector<std::string>& allowed, const path_speller& spell,
                         unit_summary& result) {
  std::vector<compiled_file> compiled;
  std::set<std::pair<std::string_view, location>> reported;
  for (const unit_summary* file : files) {
    for (const finding& each : file->findings) reported.emplace(each.check, each.where);
    if (file->packed_code.empty()) continue;
    auto unit = decoded<ir::unit>(decompressed(file->packed_code));
    for (source_file& each : unit.files) each.name = spell(file->folder, each.name);
    compiled.push_back({file, std::move(unit)});
  }
  if (compiled.empty()) return;
  keep_one_compiler(compiled, result);

  std::vector<const ir::unit*> units(compiled.size());
  std::ranges::transform(compiled, units.begin(), [](const auto& each) { return &each.code; });
  const linked_units code(
      units, [&](const std::string& name) { return !patterns_matching(name, allowed).empty(); });
  const pointer_findings pointers(code, scope::program, checks);
  // A finding follows the levels of the file that it is in.
  const auto is_off_there = [&](const misuse& found, const check& subscriber) {
    const auto unit = static_cast<std::size_t>(found.chain.back().function->unit.number);
    return std::ranges::count(compiled[unit].summary->checks, subscriber.name) == 0;
  };
  for (finding& each : pointers.all(is_off_there)) {
    const bool is_reported = reported.contains({each.check, each.where}) ||
                             std::ranges::any_of(each.notes, [&](const note& step) {
                               return step.time >= 0 && reported.contains({each.check, step.where});
                             });
    if (!is_reported && !is_suppressed(each, result.suppressions))
      result.findings.push_back(std::move(each));
  }
  result.over_budget = pointers.over_budget();
  std::set<location> refuted;
  for (const unit_summary* file : files) {
    for (const finding& each : file->findings) {
      if (pointers.facts().reachable_classes.contains(each.assumed_class))
        refuted.insert(each.where);
    }
  }
  result.refuted.assign(refuted.begin(), refuted.end());
}

}  // namespace hstdev::audit
