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

std::string offsets(std::int64_t host, std::int64_t device) {
  const bool counts_bits = host % bits_in_byte != 0 || device % bits_in_byte != 0;
  const std::int64_t unit = counts_bits ? 1 : bits_in_byte;
  return (counts_bits ? "is at bit " : "is at offset ") +
         on_each_side(host / unit, "", device / unit);
}

std::vector<std::string> members_of_one_side(const field_pairs& fields) {
  std::vector<std::string> sentences;
  for (const auto& [alone, has] : {std::pair(&fields.on_host_alone, "only the host has "),
                                   std::pair(&fields.on_device_alone, "only the device has ")}) {
    const auto named = std::ranges::find_if(*alone, [](const field& each) {
      return !each.name.starts_with("__") && !is_empty_class(each.declared->of);
    });
    if (named != alone->end()) sentences.push_back(has + in_quotes(named->name));
  }
  return sentences;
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
  // Device code omits the toolkit's own structs, such as cudaPitchedPtr. They match the host's.
  if (is_a(type::kind::record, host) && device != nullptr && !device->is_complete &&
      !layouts_.of(device).size && layouts_.of(host).size == host->size)
    layouts_.take_from(*host, *device);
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
  // Device code spells __int128 as long long, so its struct does not give the real layout.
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
  layout_difference found{device->is_complete ? device : nullptr,
                          device->where,
                          {},
                          "has " + on_each_side(*host->size, " bytes", *size)};
  if (is_long_double(device))
    found.causes.emplace_back("device code takes a long double for a double");
  return found;
}

std::optional<layout_difference> layout_comparison::of_objects(const type* host,
                                                               const type* device) {
  if (host == nullptr || device == nullptr) return std::nullopt;
  if (host->is == type::kind::pointer && device->is == type::kind::pointer) {
    return of_pointees(host->target, device->target);
  }
  if (host->is == type::kind::array && device->is == type::kind::array) {
    if (host->target == nullptr || device->target == nullptr) return std::nullopt;
    auto found = of_objects(host->target, device->target);
    if (!found && device->count != 1) found = of_sizes(host->target, device->target);
    if (found && found->record == nullptr) found->subject = "each element";
    if (found) return found;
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
  for (const auto& [on_host, on_device] : fields.on_both) {
    const auto offset = bit_offset_of(on_device);
    if (!offset || is_empty_class(on_device.declared->of)) continue;
    const std::int64_t expected = bit_offset_on_host(on_host);
    if (*offset != expected && !first) {
      first = {&device, on_device.declared->where, in_quotes(on_device.name),
               offsets(expected, *offset), members_of_one_side(fields)};
    }
    if (!is_used(on_device)) continue;
    if (*offset != expected) return first;
    if (auto found = of_member(on_host, on_device, *offset)) return found;
  }
  for (const field& each : fields.on_device_alone) {
    if (auto found = of_member_on_device_alone(each, host, device)) return found;
  }
  return std::nullopt;
}

// A basic type that differs is reported as a member of the class that holds it.
std::optional<layout_difference> layout_comparison::of_member(const field& host,
                                                              const field& device,
                                                              std::int64_t bit_offset) {
  const member& declared = *device.declared;
  auto found = declared.width ? std::nullopt : of_objects(host.declared->of, declared.of);
  if (!found || found->record != nullptr) return found;

  const std::string name = in_quotes(device.name);
  if (is_a(type::kind::pointer, declared.of)) {
    found->subject = "what " + name + " points to";
  } else if (found->subject.empty()) {
    found->subject = name + ", at offset " + std::to_string(bit_offset / bits_in_byte) + ',';
  } else {
    found->subject += " of " + name;
  }
  found->record = device.path.front().first;
  found->where = declared.where;
  return found;
}

// A member that only the device has is harmless if the host has those bytes under another name.
// That does not hold for a lambda's capture.
std::optional<layout_difference> layout_comparison::of_member_on_device_alone(const field& given,
                                                                              const type& host,
                                                                              const type& device) {
  const auto bit_offset = bit_offset_of(given);
  const auto size = layouts_.of(given.declared->of).size;
  if (!bit_offset || !size || !is_used(given) || given.declared->width) return std::nullopt;
  const std::int64_t offset = *bit_offset / bits_in_byte;
  if (!is_closure(&device) && offset + *size <= host.size) return std::nullopt;
  return layout_difference{
      &device, given.declared->where, in_quotes(given.name),
      "is at offset " + std::to_string(offset) + " on the device, and the host lacks it"};
}

}  // namespace hstdev::audit
