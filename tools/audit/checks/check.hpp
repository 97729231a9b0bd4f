// A check has one name for its file here, its section in docs/checks.md and its tests.

#ifndef HSTDEV_AUDIT_CHECKS_CHECK_HPP
#define HSTDEV_AUDIT_CHECKS_CHECK_HPP

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "checks/evidence.hpp"
#include "model/finding.hpp"

namespace hstdev::audit {

// A wrong reference, and what to say of it. It is a finding once it has the calls that lead to it.
struct fault {
  frame site;
  std::string message;
  std::string_view fix;
  std::vector<std::string> details{};
  // For a guard: what it guards against. Wrong calls for that type follow from it.
  std::string guarded_type{};
  std::vector<note> last_notes{};
  std::string_view check{};  // a check need not fill it in
};

struct check {
  std::string_view name;
  level by_default;
  std::string_view summary;
  std::vector<fault> (*find)(const reach&) = nullptr;

  // For what is no wrong reference. It need not fill in the name of the check.
  std::vector<finding> (*examine)(evidence&) = nullptr;

  // For a wrong pointer. The points-to analysis puts each use to `objects_to`, once for each origin
  // of the pointer, and `describe` gets those for which every origin has met an objection.
  struct subscription {
    objection objects_to = nullptr;
    finding (*describe)(const misuse&) = nullptr;
  } pointers{};
};

extern const check host_call_check, device_call_check, host_variable_check, device_variable_check,
    missing_kernel_check, guard_check, host_address_check, captured_this_check,
    device_address_check, copy_direction_check, wrong_free_check, code_address_check, layout_check,
    unset_copy_check, unjudged_check;

inline constexpr std::array all_checks{
    &host_call_check,      &device_call_check,    &host_variable_check, &device_variable_check,
    &missing_kernel_check, &guard_check,          &host_address_check,  &captured_this_check,
    &device_address_check, &copy_direction_check, &wrong_free_check,    &code_address_check,
    &layout_check,         &unset_copy_check,     &unjudged_check};

inline std::vector<std::string_view> check_names() {
  std::vector<std::string_view> names(all_checks.size());
  std::ranges::transform(all_checks, names.begin(), &check::name);
  return names;
}

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_CHECK_HPP
