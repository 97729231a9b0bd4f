#include "checks/program/linked_pointers.hpp"

#include <set>

#include "checks/pointer_findings.hpp"
#include "checks/trace.hpp"
#include "util/codec.hpp"
#include "util/compression.hpp"

namespace hstdev::audit {

std::string packed_for_link(const ir::unit& code) { return compressed(encoded(code)); }

void find_wrong_pointers(const std::vector<const unit_summary*>& files,
                         const std::vector<const check*>& checks,
                         const std::vector<std::string>& allowed, const path_speller& spell,
                         unit_summary& result) {
  std::deque<ir::unit> units;
  std::vector<const ir::unit*> joined;
  std::vector<const unit_summary*> owners;
  std::set<std::pair<std::string_view, location>> told;
  for (const unit_summary* file : files) {
    for (const finding& each : file->findings) told.emplace(each.check, each.where);
    if (file->packed_code.empty()) continue;
    ir::unit& unit = units.emplace_back(decoded<ir::unit>(decompressed(file->packed_code)));
    // GCC's names of members and clang's offsets cannot be compared.
    if (unit.counts_bytes != units.front().counts_bytes) continue;
    for (source_file& each : unit.files) each.name = spell(file->folder, each.name);
    joined.push_back(&unit);
    owners.push_back(file);
  }
  if (joined.empty()) return;

  const linked_units code(
      joined, [&](const std::string& name) { return !patterns_matching(name, allowed).empty(); });
  const pointer_findings pointers(code, scope::program, checks);
  // A finding follows the levels of the file that it is in.
  const auto is_off_there = [&](const misuse& found, const check& objector) {
    const auto unit = static_cast<std::size_t>(found.chain.back().function->unit.number);
    return std::ranges::count(owners[unit]->checks, objector.name) == 0;
  };
  for (finding& each : pointers.all(is_off_there)) {
    const bool is_told = told.contains({each.check, each.where}) ||
                         std::ranges::any_of(each.notes, [&](const note& step) {
                           return step.time >= 0 && told.contains({each.check, step.where});
                         });
    if (!is_told && !is_allowed(each, result.suppressions))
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
