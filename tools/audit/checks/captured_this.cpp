#include <algorithm>
#include <set>

#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "model/names.hpp"
#include "read/source/questions.hpp"

namespace hstdev::audit {
namespace {

bool may_be_reachable(const std::string& class_name, evidence& given) {
  for (const symbol& each : given.reached.whole().devices.front().code) {
    const type* of = innermost_element(each.of);
    if (each.is_managed && of != nullptr && unqualified_name(std::string(of->name)) == class_name)
      return true;
  }
  return has_operator_new(class_name, given.ask.host_source());
}

std::vector<finding> examine_captured_this(evidence& given) {
  constexpr std::string_view fix =
      "a lambda that names a member captures the pointer this. Capture *this, or the members "
      "themselves, as in [gain = gain]";
  std::vector<finding> findings;
  // A member function comes before its callers, which need not be told of it again.
  std::set<misuse::step> told;
  for (const misuse& each : given.addresses().misuses) {
    const auto is_told = [&](misuse::step at) { return told.contains(at); };
    if (!each.is_of_captured_this() || std::ranges::any_of(each.chain, is_told)) continue;
    if (each.from.is == source::kind::self &&
        may_be_reachable(owner_name(each.chain.back().function->name), given)) {
      continue;
    }
    told.insert(each.chain.back());
    findings.push_back(
        finding_of(each, user_of(each) + ' ' + verb_of(each) + " through a captured 'this'", fix));
  }
  return findings;
}

}  // namespace

const check captured_this_check{
    "captured-this", level::warning,
    "A kernel follows a captured this, and nothing shows that it can reach the object.", nullptr,
    examine_captured_this};

}  // namespace hstdev::audit
