#include "checks/layout/members.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Empty for what is no capture.
std::string_view capture_name(const member& given) {
  if (given.is != member::kind::data) return {};
  if (!given.name.starts_with("__T")) return given.name;
  return is_captured_this(given) || is_a(type::kind::record, given.of) ? "this" : "";
}

void add_fields(std::vector<field>& found, const type& record, field outer) {
  outer.path.emplace_back(&record, 0);
  for (std::size_t i = 0; i < record.members.size(); ++i) {
    const member& each = record.members[i];
    outer.path.back().second = i;
    const std::string_view name = is_closure(&record) ? capture_name(each) : each.name;
    const bool is_base = each.is == member::kind::base;
    if ((is_base || each.name.empty()) && is_a(type::kind::record, each.of)) {
      add_fields(found, *each.of, {nullptr, is_base ? each.of : outer.owner, {}, outer.path});
    } else if (each.is == member::kind::data && !name.empty() && !contains(name, "_vptr")) {
      found.push_back({&each, outer.owner, name, outer.path});
    }
  }
}

std::vector<field> fields_of(const type& record) {
  std::vector<field> found;
  add_fields(found, record, {nullptr, &record, {}, {}});
  return found;
}

}  // namespace

field_pairs pair_fields(const type& host, const type& device,
                        const std::vector<std::string_view>& order) {
  field_pairs result{{}, fields_of(host), {}};
  if (is_closure(&device)) {
    // A lambda for both sides has a further member, for the host.
    std::erase_if(result.on_host_alone, [](const field& each) { return each.name == "data"; });
    for (std::size_t i = 0; i < std::min(order.size(), result.on_host_alone.size()); ++i) {
      result.on_host_alone[i].name = order[i];
    }
  }
  for (field& each : fields_of(device)) {
    const auto twin = std::ranges::find_if(result.on_host_alone, [&](const field& other) {
      return each.is_inherited()
                 ? other.owner != &host && each.name.ends_with('_' + std::string(other.name))
                 : each.name == other.name;
    });
    if (twin == result.on_host_alone.end()) {
      result.on_device_alone.push_back(std::move(each));
    } else {
      each.name = twin->name;
      result.on_both.emplace_back(std::move(*twin), std::move(each));
      result.on_host_alone.erase(twin);
    }
  }
  return result;
}

std::vector<std::string_view> captures_of(const type& closure) {
  std::vector<std::string_view> names;
  for (const field& each : fields_of(closure)) names.push_back(each.name);
  return names;
}

std::vector<std::string_view> captures_on_host(const type& closure, const capture_lists& on_host) {
  std::vector<std::string_view> on_device = captures_of(closure);
  const auto [first, last] = on_host.equal_range(closure.where);
  const auto has_them = [&](const auto& lambda) {
    return std::ranges::is_permutation(lambda.second, on_device);
  };
  const auto is_alike = [&](const auto& lambda) {
    return std::ranges::equal(lambda.second, on_device);
  };
  // A macro may put several lambdas on one line.
  if (first == last || std::any_of(first, last, is_alike)) return on_device;
  const auto lambda = std::next(first) == last ? first : std::find_if(first, last, has_them);
  if (lambda == last) return on_device;

  // The same number of captures under other names may be captures with initialisers.
  std::vector<std::string_view> names(lambda->second.begin(), lambda->second.end());
  return names.size() == on_device.size() && !has_them(*lambda) ? on_device : names;
}

}  // namespace hstdev::audit
