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
  std::vector<misuse_test> misuse_tests;
  for (const check* each : checks) {
    if (each->pointers.is_misuse == nullptr) continue;
    subscribers_.push_back(each);
    misuse_tests.push_back(each->pointers.is_misuse);
  }
  result_ = analyse(code, of, misuse_tests);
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
  std::set<std::tuple<misuse::step, std::size_t, std::string_view>> reported;
  std::set<std::tuple<misuse::step, std::size_t, place>> reported_origins;
  for (const misuse& each : result_.misuses) {
    const check& subscriber = *subscribers_[each.subscriber];
    const auto is_reported = [&](misuse::step at) {
      return reported.contains({at, each.subscriber, each.via});
    };
    // For any other origin, the place where it is first seen depends on where the analysis has
    // started.
    const bool has_own_place =
        is_one_of(each.from.is, {object_origin::kind::variable, object_origin::kind::allocation});
    if (std::any_of(each.chain.begin(), each.chain.end() - 1, is_reported) ||
        (is_excused && is_excused(each, subscriber)) ||
        !reported_origins
             .emplace(each.chain.back(), each.subscriber, has_own_place ? each.from.where : place{})
             .second) {
      continue;
    }
    reported.emplace(each.chain.back(), each.subscriber, each.via);
    finding& added = findings.emplace_back(subscriber.pointers.describe(each));
    added.check = subscriber.name;
    added.site = added.where;
    if (each.from.is >= object_origin::kind::parameter) added.assumed_class = each.from.class_name;
  }
  return findings;
}

}  // namespace hstdev::audit
