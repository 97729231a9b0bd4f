#include "checks/check.hpp"
#include "checks/wording.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool uses_code_of_other_side(const pointer_use& use) {
  return use.dereferences() &&
         (use.by == side::host ? is_one_of(use.in, {space::device_function, space::device_vtable})
                               : is_one_of(use.in, {space::host_function, space::host_vtable}));
}

finding describe_code_address(const misuse& found) {
  const std::string other = found.kernel == nullptr ? "device" : "host";
  if (is_one_of(found.use.in, {space::host_vtable, space::device_vtable})) {
    return finding_of(
        found, user_of(found) + " uses the " + other + "'s virtual table" + through(found),
        "virtual functions and virtual bases work only on the side that has constructed the "
        "object. Construct it there, or make the class a template argument");
  }
  return finding_of(
      found, user_of(found) + " calls a function at its address on the " + other + through(found),
      "each side has a function at an address of its own. Pass a functor, or take the address on "
      "the side that calls it");
}

}  // namespace

const check code_address_check{
    "code-address",
    level::error,
    "A function's address or a vtable is used on the other side than where it was taken.",
    nullptr,
    nullptr,
    {uses_code_of_other_side, describe_code_address}};

}  // namespace hstdev::audit
