// A check has one name for its file here, its section in docs/audit/checks.md and its tests.

#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "checks/check_context.hpp"
#include "model/finding.hpp"

namespace hstdev::audit {

// A wrong reference with its message. It becomes a finding when the call chain to it is added.
struct fault {
  frame site;
  std::string message;
  std::string_view fix;
  std::vector<std::string> details{};
  // For a guard: the type that it refuses. Wrong calls for that type are not reported again.
  std::string guarded_type{};
  std::vector<note> last_notes{};
  std::string_view check{};  // a check need not fill it in
};

struct check {
  std::string_view name;
  level by_default;
  std::string_view summary;
  std::vector<fault> (*find)(const reach&) = nullptr;

  // For a fault that is no wrong reference. The caller fills in the name of the check.
  std::vector<finding> (*examine)(check_context&) = nullptr;

  // For a wrong pointer. The points-to analysis asks `is_misuse` about each use, once for each
  // origin of the pointer. `describe` words the uses for which it has said yes to every origin.
  struct subscription {
    misuse_test is_misuse = nullptr;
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
