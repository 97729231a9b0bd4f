#include "checks/layout/filter.hpp"

#include <algorithm>

#include "checks/layout/members.hpp"
#include "model/layout.hpp"
#include "model/names.hpp"
#include "read/source/questions.hpp"

namespace hstdev::audit {

layout_filter::layout_filter(source_queries& ask, std::size_t pass)
    : ask_(ask),
      depends_(ask.host_source(), ask.device_source(pass)),
      shares_addresses_(classes_with_shared_addresses(ask.device_source(pass))) {}

bool layout_filter::may_differ(const symbol& crossing) {
  if (depends_.of_global(unqualified_name(crossing.name))) return true;
  std::set<const type*> seen;
  if (crossing.is != role::kernel) return may_differ(crossing.of, seen);
  return std::ranges::any_of(crossing.of->members,
                             [&](const member& each) { return may_differ(each.of, seen); });
}

bool layout_filter::may_differ(const type* crossing, std::set<const type*>& seen) {
  if (crossing == nullptr || crossing->is == type::kind::function || !seen.insert(crossing).second)
    return false;
  if (is_long_double(crossing) || may_differ(crossing->target, seen)) return true;
  if (!crossing->is_complete) return false;

  // The types of the captures are part of the kernel's name, and so missing-kernel has those.
  const bool is_suspect = is_closure(crossing) ? capture_order(*crossing) != captures_of(*crossing)
                                               : depends_.of_class(crossing->where) ||
                                                     shares_addresses_.contains(crossing->where);
  return is_suspect || std::ranges::any_of(crossing->members, [&](const member& each) {
           return may_differ(each.of, seen);
         });
}

std::vector<std::string_view> layout_filter::capture_order(const type& closure) {
  return depends_.of_any_line_in(closure.where.file)
             ? captures_on_host(closure, ask_.host_captures())
             : captures_of(closure);
}

}  // namespace hstdev::audit
