#include "checks/wording.hpp"

#include <algorithm>
#include <iterator>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::string origin_of(const object_origin& from) {
  const std::string name =
      from.named != nullptr ? in_quotes(short_name(from.named->name())) : in_quotes(from.name);
  const bool has_name = from.named != nullptr || !from.name.empty();
  if (from.in == space::host_vtable || from.in == space::device_vtable) {
    return from.in == space::host_vtable ? "the host has made the object"
                                         : "a kernel has made the object";
  }
  switch (from.is) {
    case object_origin::kind::allocation:
      return "the address comes from " + name;
    case object_origin::kind::elements:
      return "the address is that of the elements of " + (has_name ? name : "a standard container");
    case object_origin::kind::symbol:
      if (from.named->name() == ir::string_literal)
        return "the address is that of a string literal";
      [[fallthrough]];
    default:
      return "the address is that of " + (has_name ? name : "a temporary");
  }
}

bool is_kernel(const misuse::step& at) {
  return at.function->entity.is == ir::entity::kind::kernel;
}

bool is_in_stub(const misuse::step& at) {
  return at.function->entity.is == ir::entity::kind::kernel_stub ||
         at.where.file->name.ends_with(".stub.c") ||
         (at.function->entity.runs_on == side::host && at.function->name().empty());
}

std::string described_function(const std::string& name, bool is_a_kernel) {
  if (is_static_initialiser(name)) return "a static initialiser";
  return (is_a_kernel ? "kernel " : "") + in_quotes(short_name(name));
}

}  // namespace

std::string described(const symbol& function) {
  return described_function(function.name, function.is == role::kernel);
}

std::string described(const definition& function) {
  return described_function(function.name(), function.entity.is == ir::entity::kind::kernel);
}

std::string user_of(const misuse& found) {
  return found.kernel == nullptr ? "host code" : described(*found.kernel);
}

std::string through(const misuse& found) {
  // The toolkit's own names, and those that nvcc makes up, would tell nothing.
  return found.via.empty() || found.via.starts_with('_') ? "" : " through " + in_quotes(found.via);
}

std::string verb_of(const misuse& found) {
  return found.use.how == access::write ? "writes" : releases(found.use.how) ? "frees" : "reads";
}

finding finding_of(const misuse& found, std::string message, std::string_view fix) {
  // From the outside in, and only the user's own lines.
  std::vector steps{found.chain.back()};
  std::copy_if(found.chain.rbegin() + 1, found.chain.rend(), std::back_inserter(steps),
               [](const misuse::step& each) { return each.where.is_own() && !is_in_stub(each); });
  finding result{location_of(steps.front().where), std::move(message), {}, {}, std::string(fix)};
  if (!is_one_of(found.from.is, {object_origin::kind::parameter, object_origin::kind::reference}) &&
      !is_shadow(found.from.in) && found.from.where.file != nullptr) {
    result.notes.push_back({location_of(found.from.where), origin_of(found.from), true, -1});
  }
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const bool is_last = i + 1 == steps.size();
    const bool launches = found.kernel != nullptr &&
                          steps[i].function->entity.runs_on == side::host &&
                          (is_last || steps[i + 1].function->entity.runs_on == side::device);
    // The functions of Thrust and Kokkos have no names here, even if their files count as own.
    const bool is_nameless = steps[i].function->name().empty();
    if (!launches && !is_last && (is_kernel(steps[i]) || is_nameless)) continue;
    const std::string text = launches  ? "launched here"
                             : is_last ? "used here"
                                       : "passed on in " + described(*steps[i].function);
    result.notes.push_back({location_of(steps[i].where), text, launches || is_last});
  }
  return result;
}

}  // namespace hstdev::audit
