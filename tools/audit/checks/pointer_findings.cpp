#include "checks/pointer_findings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

pointer_findings::pointer_findings(const linked_units& code, scope of,
                                   const std::vector<const check*>& checks) {
  std::vector<objection> objections;
  for (const check* each : checks) {
    if (each->pointers.objects_to == nullptr) continue;
    subscribers_.push_back(each);
    objections.push_back(each->pointers.objects_to);
  }
  result_ = analyse(code, of, objections);
}

std::vector<std::string> pointer_findings::over_budget() const {
  std::vector<std::string> names(result_.over_budget.size());
  std::ranges::transform(result_.over_budget, names.begin(),
                         [](auto* each) { return described(*each); });
  return names;
}

std::vector<finding> pointer_findings::all(
    const std::function<bool(const misuse&, const check&)>& is_excused) const {
  std::vector<finding> findings;
  // The analysis finds a function's fault again from each of its callers. Keep the shortest chain.
  std::set<std::tuple<misuse::step, std::size_t, std::string_view>> told;
  std::set<std::tuple<misuse::step, std::size_t, place>> told_of_origin;
  for (const misuse& each : result_.misuses) {
    const check& objector = *subscribers_[each.objector];
    const auto is_told = [&](misuse::step at) {
      return told.contains({at, each.objector, each.via});
    };
    // For any other origin, the place where it is first seen depends on where the analysis has
    // started.
    const bool has_own_place =
        is_one_of(each.from.is, {object_origin::kind::variable, object_origin::kind::allocation});
    if (std::any_of(each.chain.begin(), each.chain.end() - 1, is_told) ||
        (is_excused && is_excused(each, objector)) ||
        !told_of_origin
             .emplace(each.chain.back(), each.objector, has_own_place ? each.from.where : place{})
             .second) {
      continue;
    }
    told.emplace(each.chain.back(), each.objector, each.via);
    finding& added = findings.emplace_back(objector.pointers.describe(each));
    added.check = objector.name;
    added.site = added.where;
    if (each.from.is >= object_origin::kind::parameter) added.assumed_class = each.from.class_name;
  }
  return findings;
}

}  // namespace hstdev::audit
