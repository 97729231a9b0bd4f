#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool dereferences_captured_this(const pointer_use& use) {
  return use.is_through_this && use.dereferences() && is_one_of(use.in, {space::host, space::self});
}

finding describe_captured_this(const misuse& found) {
  return finding_of(
      found, user_of(found) + ' ' + verb_of(found) + " through a captured 'this'",
      "a lambda that names a member captures the pointer this. Capture *this, or the members "
      "themselves, as in [gain = gain]");
}

}  // namespace

const check captured_this_check{
    "captured-this",
    level::warning,
    "A kernel dereferences a captured this, and nothing shows that it can reach the object.",
    nullptr,
    nullptr,
    {dereferences_captured_this, describe_captured_this}};

}  // namespace hstdev::audit
