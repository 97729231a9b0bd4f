#include "checks/wording.hpp"

#include <algorithm>
#include <iterator>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::string origin_of(const source& from) {
  const std::string name =
      from.named != nullptr ? in_quotes(short_name(from.named->name)) : in_quotes(from.name);
  const bool has_name = from.named != nullptr || !from.name.empty();
  if (from.in == space::host_table || from.in == space::device_table) {
    return from.in == space::host_table ? "the host has made the object"
                                        : "a kernel has made the object";
  }
  switch (from.is) {
    case source::kind::allocation:
      return "the address comes from " + name;
    case source::kind::elements:
      return "the address is that of the elements of " + (has_name ? name : "a standard container");
    case source::kind::symbol:
      if (!from.named->text.empty()) return "the address is that of a string literal";
      [[fallthrough]];
    default:
      return "the address is that of " + (has_name ? name : "a temporary");
  }
}

bool is_in_stub(const misuse::step& at) {
  return at.function->is == role::kernel_stub || contains(at.function->name, "__device_stub_");
}

}  // namespace

std::string described(const symbol& function) {
  if (is_static_initialiser(function.name)) return "a static initialiser";
  return (function.is == role::kernel ? "kernel " : "") + in_quotes(short_name(function.name));
}

std::string user_of(const misuse& found) {
  return found.kernel == nullptr ? "host code" : described(*found.kernel);
}

std::string through(const misuse& found) {
  // The toolkit's own names, and those that nvcc makes up, would tell nothing.
  return found.via.empty() || found.via.starts_with('_') ? "" : " through " + in_quotes(found.via);
}

std::string verb_of(const misuse& found) {
  return found.is == misuse::kind::write  ? "writes"
         : found.is == misuse::kind::free ? "frees"
                                          : "reads";
}

finding finding_of(const misuse& found, std::string message, std::string_view fix) {
  // From the outside in, and only the user's own lines.
  std::vector steps{found.chain.back()};
  std::copy_if(found.chain.rbegin() + 1, found.chain.rend(), std::back_inserter(steps),
               [](const misuse::step& each) { return each.where.is_own() && !is_in_stub(each); });
  finding result{location_of(steps.front().where), std::move(message), {}, {}, std::string(fix)};
  if (found.from.in != space::unknown && found.from.in != space::shadow &&
      found.from.where.file != nullptr) {
    result.notes.push_back({location_of(found.from.where), origin_of(found.from), true, -1});
  }
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const bool is_last = i + 1 == steps.size();
    const bool launches = found.kernel != nullptr && steps[i].function->runs_on == side::host &&
                          (is_last || steps[i + 1].function->runs_on == side::device);
    if (!launches && !is_last && steps[i].function->is == role::kernel) continue;
    const std::string text = launches  ? "launched here"
                             : is_last ? "used here"
                                       : "handed on in " + described(*steps[i].function);
    result.notes.push_back({location_of(steps[i].where), text, launches || is_last});
  }
  return result;
}

}  // namespace hstdev::audit
