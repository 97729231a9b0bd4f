#include "checks/check_context.hpp"

#include "checks/check.hpp"
#include "model/layout.hpp"
#include "model/names.hpp"
#include "read/source/questions.hpp"

namespace hstdev::audit {

std::vector<finding> check_context::wrong_pointers() {
  // If only its type suggests that an object is the host's, its class may show otherwise, as by its
  // own operator new.
  return pointers().all([&](const misuse& found, const check& /*subscriber*/) {
    const std::string_view name = found.from.class_name;
    if (found.from.is < object_origin::kind::parameter || name.empty()) return false;
    for (const symbol& each : reached.whole().devices.front().code) {
      const type* of = innermost_element(each.of);
      if (each.is_managed && of != nullptr && unqualified_name(std::string(of->name)) == name)
        return true;
    }
    return has_operator_new(name, ask.host_source());
  });
}

std::set<const type*> check_context::types_that_stay_on_device(const symbol& kernel) {
  std::map<const type*, bool> stays;
  for (const auto& [pointee, is_private] : pointers().facts().stays_on_device) {
    const auto& [launched, of] = lowered_.pointees.at(static_cast<std::size_t>(pointee));
    if (launched == &kernel) stays.try_emplace(of, true).first->second &= is_private;
  }
  std::set<const type*> found;
  for (const auto& [of, is_private] : stays) {
    if (is_private) found.insert(of);
  }
  return found;
}

}  // namespace hstdev::audit
