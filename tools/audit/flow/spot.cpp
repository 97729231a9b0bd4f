#include "flow/spot.hpp"

#include <numeric>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Larger ones come of an index that is negative, or of damage.
constexpr std::int64_t largest_factor = std::int64_t{1} << 24;

bool is_base_name(std::string_view name) {
  return name.empty() ||
         (starts_with_one_of(name, {"__b_", "__v_", "__n_"}) && !name.ends_with(table_pointer));
}

}  // namespace

bool selects_base(const instruction& step) {
  return step.does == operation::member && is_base_name(step.member_name);
}

std::uint32_t geometry::chain(std::uint32_t outer, std::string_view name, std::int64_t identity,
                              side by) {
  const auto [known, is_new] =
      chains_.try_emplace({outer, identity, by, name}, static_cast<std::uint32_t>(links_.size()));
  if (is_new) links_.push_back({outer, links_[outer].depth + 1, name, identity, by});
  return known->second;
}

std::optional<spot> geometry::member_of(spot object, const instruction& step, side by) {
  if (by == side::device && step.of != nullptr && step.of->is_complete) {
    return member_named(object, *step.of, step.member_name);
  }
  if (counts_bytes_) {
    if (by == side::device) return std::nullopt;
    object.offset += step.number;
  } else if (!selects_base(step)) {
    object.members = chain(object.members, step.member_name, step.number, by);
  }
  return object;
}

std::optional<spot> geometry::member_named(spot object, const type& record, std::string_view name) {
  for (const member& each : record.members) {
    if (each.name == name) return member_of(object, record, each);
    if (!each.name.empty() || !is_a(type::kind::record, each.of)) continue;
    const auto unnamed = member_of(object, record, each);
    if (const auto found = unnamed ? member_named(*unnamed, *each.of, name) : std::nullopt)
      return found;
  }
  return std::nullopt;
}

std::optional<spot> geometry::member_of(spot object, const type& record, const member& wanted) {
  const auto index = static_cast<std::size_t>(&wanted - record.members.data());
  if (wanted.width) return std::nullopt;
  if (counts_bytes_) {
    const std::vector<std::int64_t>& offsets = layouts_.of(&record).bit_offsets;
    if (index >= offsets.size()) return std::nullopt;
    object.offset += offsets[index] / bits_in_byte;
  } else if (!is_base_name(wanted.name)) {
    std::string_view name = wanted.name.ends_with(table_pointer) ? table_pointer : wanted.name;
    // The host has a wrapper in place of an extended lambda, which numbers the captures.
    if (is_closure(&record)) {
      while (captures_.size() <= index) {
        captures_.push_back('f' + std::to_string(captures_.size() + 1));
      }
      name = captures_[index];
    }
    const auto number = record_numbers_.try_emplace(&record, std::ssize(record_numbers_)).first;
    object.members = chain(object.members, name, number->second, side::device);
  }
  return object;
}

std::optional<spot> geometry::element_of(spot array, const instruction& step, side by,
                                         std::optional<std::int64_t> index) {
  const bool moves_by_bytes =
      step.does == operation::offset || (by == side::device && layouts_.of(step.of).size == 1);
  if (!counts_bytes_)
    return element_at(array, moves_by_bytes && index != 0 ? std::nullopt : index, 1);
  const std::int64_t size = by == side::host ? step.number : layouts_.of(step.of).size.value_or(0);
  if (size <= 0 || size > largest_factor) return std::nullopt;
  return element_at(array, index, size);
}

spot geometry::element_at(spot array, std::optional<std::int64_t> index,
                          std::int64_t element_size) const {
  if (index == 0) return array;
  const bool is_known = index && *index > -largest_factor && *index < largest_factor;
  if (!counts_bytes_) {
    return is_known && array == spot{} ? spot{0, *index, 0} : spot{array.members, 0, 1};
  }
  if (is_known) {
    array.offset += *index * element_size;
  } else {
    array.stride = std::gcd(array.stride, element_size);
  }
  return array;
}

std::int64_t geometry::size_of(const instruction& step) {
  if (step.number == unknown_size) return area::to_the_end;
  return counts_bytes_ && step.number > 0 ? step.number : size_of(step.of);
}

std::int64_t geometry::size_of(const type* of) {
  return counts_bytes_ ? layouts_.of(of).size.value_or(pointer_size) : 1;
}

std::uint32_t geometry::front_of(std::uint32_t members, std::uint32_t depth) const {
  while (links_[members].depth > depth) members = links_[members].outer;
  return members;
}

// Across the sides only the names can be compared.
bool geometry::is_same_chain(std::uint32_t a, std::uint32_t b) const {
  for (; a != b; a = links_[a].outer, b = links_[b].outer) {
    const link& first = links_[a];
    const link& second = links_[b];
    if (first.depth != second.depth || first.name != second.name ||
        (first.by == second.by && first.identity != second.identity)) {
      return false;
    }
  }
  return true;
}

std::uint32_t geometry::moved_chain(std::uint32_t members, std::uint32_t dropped,
                                    std::uint32_t onto) {
  if (dropped == 0 && onto == 0) return members;
  const link last = links_[members];
  if (last.depth <= dropped) return onto;
  return chain(moved_chain(last.outer, dropped, onto), last.name, last.identity, last.by);
}

std::optional<spot> geometry::within(spot inner, area outer) {
  const std::int64_t stride = std::gcd(inner.stride, outer.start.stride);
  std::int64_t distance = inner.offset - outer.start.offset;
  if (stride != 0) distance = (distance % stride + stride) % stride;
  const std::uint32_t depth = links_[outer.start.members].depth;
  if (distance < 0 || distance >= outer.size ||
      !is_same_chain(front_of(inner.members, depth), outer.start.members)) {
    return std::nullopt;
  }
  return spot{moved_chain(inner.members, depth, 0), distance, stride < outer.size ? stride : 0};
}

spot geometry::placed(spot relative, spot start) {
  const spot sum{moved_chain(relative.members, 0, start.members), start.offset + relative.offset,
                 std::gcd(start.stride, relative.stride)};
  const bool is_inner_index = !counts_bytes_ && relative.offset != 0 && start.members != 0;
  return is_inner_index || (!counts_bytes_ && !sum.is_exact()) ? spot{sum.members, 0, 1} : sum;
}

bool geometry::is_same(spot a, spot b) const {
  return a.offset == b.offset && a.stride == b.stride && is_same_chain(a.members, b.members);
}

bool geometry::is_member_of(spot inner, spot outer) const {
  const std::uint32_t depth = links_[outer.members].depth;
  return links_[inner.members].depth > depth &&
         (inner.offset == outer.offset || !inner.is_exact() || !outer.is_exact()) &&
         is_same_chain(front_of(inner.members, depth), outer.members);
}

bool geometry::may_be_same_member(spot a, spot b) const {
  if (counts_bytes_) return a.offset == b.offset && a.stride == b.stride;
  return a.members != 0 && links_[a.members].name == links_[b.members].name;
}

std::optional<spot> geometry::joined(spot a, spot b) const {
  if (!is_same_chain(a.members, b.members)) return std::nullopt;
  a.stride = std::gcd(std::gcd(a.stride, b.stride), a.offset - b.offset);
  return counts_bytes_ || a.is_exact() ? a : spot{a.members, 0, 1};
}

}  // namespace hstdev::audit
