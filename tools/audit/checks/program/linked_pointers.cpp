#include "checks/program/linked_pointers.hpp"

#include <set>
#include <utility>

#include "checks/pointer_findings.hpp"
#include "checks/trace.hpp"
#include "util/codec.hpp"
#include "util/compression.hpp"

namespace hstdev::audit {

namespace {

// GCC's names of members and clang's offsets cannot be compared. So this keeps the units of the
// compiler that has the program's kernels, and their `owners`. The report names the others.
std::vector<const ir::unit*> units_of_one_compiler(const std::deque<ir::unit>& units,
                                                   std::vector<const unit_summary*>& owners,
                                                   unit_summary& program) {
  const auto most_kernels = std::ranges::max_element(owners, {}, &unit_summary::kernels);
  const bool is_clang = units[static_cast<std::size_t>(most_kernels - owners.begin())].counts_bytes;
  const std::vector<const unit_summary*> all = std::exchange(owners, {});
  std::vector<const ir::unit*> kept;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (units[i].counts_bytes == is_clang) {
      kept.push_back(&units[i]);
      owners.push_back(all[i]);
    } else {
      program.skipped.push_back(
          {all[i]->name,
           "the link cannot follow its pointers, as the program mixes GCC and clang"});
    }
  }
  return kept;
}

}  // namespace

std::string packed_for_link(const ir::unit& code) { return compressed(encoded(code)); }

void find_wrong_pointers(const std::vector<const unit_summary*>& files,
                         const std::vector<const check*>& checks,
                         const std::vector<std::string>& allowed, const path_speller& spell,
                         unit_summary& result) {
  std::deque<ir::unit> units;
  std::vector<const unit_summary*> owners;
  std::set<std::pair<std::string_view, location>> reported;
  for (const unit_summary* file : files) {
    for (const finding& each : file->findings) reported.emplace(each.check, each.where);
    if (file->packed_code.empty()) continue;
    ir::unit& unit = units.emplace_back(decoded<ir::unit>(decompressed(file->packed_code)));
    for (source_file& each : unit.files) each.name = spell(file->folder, each.name);
    owners.push_back(file);
  }
  if (units.empty()) return;
  const std::vector<const ir::unit*> joined = units_of_one_compiler(units, owners, result);

  const linked_units code(
      joined, [&](const std::string& name) { return !patterns_matching(name, allowed).empty(); });
  const pointer_findings pointers(code, scope::program, checks);
  // A finding follows the levels of the file that it is in.
  const auto is_off_there = [&](const misuse& found, const check& subscriber) {
    const auto unit = static_cast<std::size_t>(found.chain.back().function->unit.number);
    return std::ranges::count(owners[unit]->checks, subscriber.name) == 0;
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
