#include "checks/layout/comparison.hpp"

#include <algorithm>
#include <map>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::int64_t bit_offset_on_host(const field& given) {
  std::int64_t sum = 0;
  for (const auto& [record, index] : given.path) sum += record->members[index].bit_offset;
  return sum;
}

std::string on_each_side(std::int64_t host, std::string_view unit, std::int64_t device) {
  return std::to_string(host) + std::string(unit) + " on the host and " + std::to_string(device) +
         " on the device";
}

std::string offsets(const field& given, std::int64_t host, std::int64_t device) {
  const bool counts_bits = host % bits_in_byte != 0 || device % bits_in_byte != 0;
  const std::int64_t unit = counts_bits ? 1 : bits_in_byte;
  return in_quotes(given.name) + (counts_bits ? " is at bit " : " is at offset ") +
         on_each_side(host / unit, "", device / unit);
}

// The same struct as `host`, as far as it matters to where its empty members go.
std::string replica_of(const type& host, const type& device, std::int64_t alignment) {
  std::string members;
  std::map<const type*, std::size_t> empty_classes;
  std::int64_t end = 0;
  for (const member& each : host.members) {
    const std::string name = " m" + std::to_string(members.size());
    const std::int64_t start = each.bit_offset / bits_in_byte;
    if (!is_empty_class(each.of) ||
        std::ranges::count(device.members, each.name, &member::name) > 0) {
      const std::int64_t size = each.of == nullptr ? 0 : each.of->size.value_or(0);
      const std::int64_t before = std::exchange(end, std::max(end, start + size));
      if (end > before) members += "char" + name + '[' + std::to_string(end - before) + "];";
    } else if (each.is == member::kind::data) {
      const std::size_t number =
          empty_classes.try_emplace(each.of, empty_classes.size()).first->second;
      members += "[[no_unique_address]] empty<" + std::to_string(number) + '>' + name + ';';
    }
  }
  if (empty_classes.empty()) return {};
  return "template <int> struct empty {};\nstruct alignas(" + std::to_string(alignment) +
         ") replica {" + members +
         "};\nstruct its_size { char bytes[sizeof(replica)]; };\n"
         "extern \"C\" __attribute__((global)) void probe(replica, its_size) {}\n";
}

}  // namespace

field_pairs layout_comparison::pairs_of(const type& host, const type& device) const {
  return pair_fields(host, device,
                     is_closure(&device) ? order_(device) : std::vector<std::string_view>());
}

// Some versions of nvcc give a class more room than its sizeof if it ends in an empty member with
// [[no_unique_address]]. That shows only in the PTX, so the compiler is asked.
void layout_comparison::ask_for_size(const type& host, const type& device) {
  const layout stated = layouts_.of(&device);
  const std::string replica = replica_of(host, device, stated.alignment);
  if (replica.empty() || !stated.size) return;
  const compiler_answer answer = compile_(replica);
  const auto room = number_in(before(after(answer.ptx, "probe_param_0["), "]"));
  const auto size = number_in(before(after(answer.ptx, "probe_param_1["), "]"));
  if (!room || !size) {
    throw std::runtime_error("the device compiler does not say how large a class is\n" +
                             answer.messages);
  }
  const std::int64_t taken = rounded_up(*room, stated.alignment);
  if (taken > *size && size == stated.size) layouts_.correct_size(device, taken);
}

// The inner classes come first, since the layout of a class is worked out once.
void layout_comparison::settle_sizes(const type* host, const type* device) {
  host = innermost_element(host);
  device = innermost_element(device);
  if (!is_a(type::kind::record, host) || !is_a(type::kind::record, device) ||
      !device->is_complete || !settled_.insert(device).second) {
    return;
  }
  bool has_wide_integer = false;
  for (const auto& [on_host, on_device] : pairs_of(*host, *device).on_both) {
    if (on_device.owner != device) settle_sizes(on_host.owner, on_device.owner);
    settle_sizes(on_host.declared->of, on_device.declared->of);
    const type* element = innermost_element(on_host.declared->of);
    has_wide_integer |= element != nullptr && contains(element->name, "__int128");
  }
  // nvcc spells that as long long, and so its struct tells nothing.
  if (has_wide_integer) return layouts_.give_up_on(*device);
  ask_for_size(*host, *device);
}

std::optional<std::int64_t> layout_comparison::bit_offset_of(const field& on_device) {
  std::int64_t sum = 0;
  for (const auto& [record, index] : on_device.path) {
    const std::vector<std::int64_t>& known = layouts_.of(record).bit_offsets;
    if (index >= known.size()) return std::nullopt;
    sum += known[index];
  }
  return sum;
}

bool layout_comparison::is_used(const field& on_device) const {
  if (!on_device.is_inherited())
    return used_->members.contains({on_device.owner, on_device.declared->name});
  return std::ranges::any_of(used_->members,
                             [&](const auto& each) { return each.second == on_device.name; });
}

std::optional<layout_difference> layout_comparison::compare(const type* host, const type* device,
                                                            const usage& used) {
  used_ = &used;
  compared_.clear();
  settle_sizes(host, device);
  return of_objects(host, device);
}

std::optional<layout_difference> layout_comparison::of_sizes(const type* host, const type* device) {
  const auto size = layouts_.of(device).size;
  if (!host->size || !size || host->size == size || is_empty_class(device) ||
      contains(host->name, "__int128")) {
    return std::nullopt;
  }
  const bool is_class = device->is_complete;
  return layout_difference{
      is_class ? device : nullptr, device->where,
      "it has " + on_each_side(*host->size, " bytes", *size),
      is_long_double(device)
          ? std::vector<std::string>{"device code takes a long double for a double"}
          : std::vector<std::string>{}};
}

std::optional<layout_difference> layout_comparison::of_objects(const type* host,
                                                               const type* device) {
  if (host == nullptr || device == nullptr) return std::nullopt;
  if (host->is == type::kind::pointer && device->is == type::kind::pointer) {
    return of_pointees(host->target, device->target);
  }
  if (host->is == type::kind::array && device->is == type::kind::array) {
    if (auto found = of_objects(host->target, device->target)) return found;
    if (host->target == nullptr || device->target == nullptr) return std::nullopt;
    if (auto found = device->count == 1 ? std::nullopt : of_sizes(host->target, device->target))
      return found;
    // The device may well have fewer elements.
    return host->count < device->count ? of_sizes(host, device) : std::nullopt;
  }
  if (host->is == type::kind::record && device->is_complete) return of_records(*host, *device);
  return of_sizes(host, device);
}

std::optional<layout_difference> layout_comparison::of_pointees(const type* host,
                                                                const type* device) {
  if (host == nullptr || device == nullptr || used_->never_crossing.contains(device))
    return std::nullopt;
  settle_sizes(host, device);
  const bool is_accessed = used_->accessed.contains(device);
  if (device->is == type::kind::other && !is_accessed) return std::nullopt;
  if (auto found = of_objects(host, device)) return found;
  const bool overruns = is_accessed && host->size < layouts_.of(device).size;
  return overruns || used_->indexed.contains(device) ? of_sizes(host, device) : std::nullopt;
}

std::optional<layout_difference> layout_comparison::of_records(const type& host,
                                                               const type& device) {
  if (!host.is_complete || !compared_.insert(&device).second) return std::nullopt;
  const field_pairs fields = pairs_of(host, device);
  std::optional<layout_difference> first;  // it may be of a member that is not used
  const auto with_causes = [&](layout_difference found) {
    for (const auto& [alone, has] : {std::pair(&fields.on_host_alone, "only the host has "),
                                     std::pair(&fields.on_device_alone, "only the device has ")}) {
      const auto named = std::ranges::find_if(*alone, [](const field& each) {
        return !each.name.starts_with("__") && !is_empty_class(each.declared->of);
      });
      if (named != alone->end()) found.causes.push_back(has + in_quotes(named->name));
    }
    return found;
  };

  for (const auto& [on_host, on_device] : fields.on_both) {
    const auto offset = bit_offset_of(on_device);
    if (!offset || is_empty_class(on_device.declared->of)) continue;
    const place where = on_device.declared->where;
    if (const std::int64_t expected = bit_offset_on_host(on_host); *offset != expected) {
      if (!first) first = {&device, where, offsets(on_device, expected, *offset), {}};
      if (is_used(on_device)) return with_causes(*first);
    }
    if (!is_used(on_device) || on_device.declared->width) continue;
    if (auto found = of_objects(on_host.declared->of, on_device.declared->of)) {
      if (found->record != nullptr) return found;
      const bool is_pointer = is_a(type::kind::pointer, on_device.declared->of);
      const bool is_array =
          is_a(type::kind::array, on_device.declared->of) && !found->what.empty() &&
          of_objects(on_host.declared->of->target, on_device.declared->of->target);
      const std::string name = in_quotes(on_device.name);
      found->what.replace(
          0, 2,
          is_pointer ? "what " + name + " points to"
          : is_array ? "each element of " + name
                     : name + ", at offset " + std::to_string(*offset / bits_in_byte) + ',');
      return layout_difference{&device, where, found->what, found->causes};
    }
  }

  // The host may have the same bytes under another name.
  for (const field& each : fields.on_device_alone) {
    const auto offset = bit_offset_of(each);
    const auto size = layouts_.of(each.declared->of).size;
    if (offset && size && is_used(each) && !each.declared->width &&
        (is_closure(&device) || *offset / bits_in_byte + *size > host.size)) {
      return layout_difference{&device,
                               each.declared->where,
                               in_quotes(each.name) + " is at offset " +
                                   std::to_string(*offset / bits_in_byte) +
                                   " on the device, and the host lacks it",
                               {}};
    }
  }
  return std::nullopt;
}

}  // namespace hstdev::audit
