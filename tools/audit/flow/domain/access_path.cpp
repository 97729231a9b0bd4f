#include "flow/domain/access_path.hpp"

#include <cstdlib>
#include <numeric>

namespace hstdev::audit {
namespace {

// A larger offset comes from a negative index, or from a damaged file.
constexpr std::int64_t largest_factor = std::int64_t{1} << 24;

// A loop can make a chain of any length, by casts.
constexpr int longest_path = 24;

bool is_plausible(std::int64_t factor) { return std::abs(factor) < largest_factor; }

}  // namespace

access_paths::access_paths(bool counts_bytes) : counts_bytes_(counts_bytes), nodes_(2) {
  nodes_.back().is_exact = false;
  known_[{path::start, nullptr, {}}] = path::start;
}

path access_paths::intern(node wanted) {
  const auto [known, is_new] = known_.try_emplace({wanted.parent, wanted.field, wanted.at},
                                                  static_cast<path>(nodes_.size()));
  if (is_new) {
    wanted.is_exact = wanted.at.in != counted::unknown && wanted.at.stride == 0 &&
                      (wanted.field == nullptr || is_exact(wanted.parent));
    nodes_.push_back(wanted);
  }
  return known->second;
}

path access_paths::at_position(path from, position wanted) {
  node changed = node_of(from);
  if (from == path::anywhere || changed.at == wanted) return from;
  // The pointer has left its member or its object, as after a cast to a derived class.
  if (!counts_bytes_ && wanted.offset < 0) return path::anywhere;
  changed.at = wanted;
  return intern(changed);
}

auto access_paths::sum(position a, position b) const -> position {
  if (counts_bytes_) return {counted::nothing, a.offset + b.offset, std::gcd(a.stride, b.stride)};
  if (a.in == counted::nothing) return b;
  if (b.in == counted::nothing) return a;
  if (a.in != b.in || a.in == counted::unknown) return {counted::unknown};
  return a.offset + b.offset == 0 ? position{} : position{a.in, a.offset + b.offset};
}

path access_paths::member(path object, const ir::field& wanted, int unit) {
  using kind = ir::field::kind;
  if (wanted.is == kind::any_element) return element(object, std::nullopt, wanted.offset);
  if (wanted.is == kind::unplaced || object == path::anywhere) return path::anywhere;
  if (counts_bytes_) return moved(object, wanted.offset);
  if (wanted.is == kind::transparent) return object;
  const int depth = node_of(object).depth + 1;
  return depth > longest_path ? path::anywhere : intern({object, &wanted, unit, {}, depth});
}

path access_paths::element(path array, std::optional<std::int64_t> index,
                           std::int64_t element_size) {
  if (index == 0) return array;
  const std::int64_t count = index.value_or(largest_factor);
  position step;
  if (!counts_bytes_) {
    step = is_plausible(count) ? position{counted::elements, count} : position{counted::unknown};
  } else if (element_size <= 0 || !is_plausible(element_size)) {
    return path::anywhere;
  } else if (is_plausible(count)) {
    step.offset = count * element_size;
  } else {
    step.stride = element_size;
  }
  return at_position(array, sum(node_of(array).at, step));
}

path access_paths::moved(path from, std::optional<std::int64_t> bytes) {
  if (counts_bytes_ || !bytes || *bytes == 0 || !is_plausible(*bytes))
    return element(from, bytes, 1);
  return at_position(from, sum(node_of(from).at, {counted::bytes, *bytes}));
}

auto access_paths::compare(position a, position b) -> likeness {
  if (a.in == counted::unknown || b.in == counted::unknown) return likeness::possible;
  if (a == b) return likeness::same;
  const bool is_comparable = a.in == b.in || a.in == counted::nothing || b.in == counted::nothing;
  return is_comparable ? likeness::different : likeness::possible;
}

// Compares two nodes at the same depth, ignoring their array positions. Across units and sides only
// the names can be compared.
auto access_paths::compare_members(const node& a, const node& b) const -> likeness {
  if (a.field == nullptr) return likeness::same;
  if (a.field != b.field) {
    const ir::field& first = *a.field;
    const ir::field& second = *b.field;
    const bool are_numbered_alike =
        a.unit == b.unit && (first.identity < 0) == (second.identity < 0);
    if (are_numbered_alike
            ? first.identity != second.identity || first.name != second.name
            : first.name != second.name ||
                  (first.owner != second.owner && !first.owner.empty() && !second.owner.empty())) {
      return likeness::different;
    }
  }
  const node& outer_a = node_of(a.parent);
  const node& outer_b = node_of(b.parent);
  const likeness positions = compare(outer_a.at, outer_b.at);
  return positions == likeness::different ? positions
                                          : std::min(positions, compare_members(outer_a, outer_b));
}

path access_paths::ancestor(path from, int depth) const {
  while (node_of(from).depth > depth) from = node_of(from).parent;
  return from;
}

// Puts the members of `from` that lie below `depth` behind `onto`.
path access_paths::graft(path from, int depth, path onto) {
  const node last = node_of(from);
  if (last.depth <= depth) return onto;
  return at_position(member(graft(last.parent, depth, onto), *last.field, last.unit), last.at);
}

auto access_paths::locate_bytes(position inner, position start, std::int64_t size)
    -> std::optional<overlap> {
  const std::int64_t stride = std::gcd(inner.stride, start.stride);
  std::int64_t distance = inner.offset - start.offset;
  if (stride != 0) distance = (distance % stride + stride) % stride;
  if (distance < 0 || distance >= size) return std::nullopt;
  const bool is_whole_object = size == ir::whole && start == position{};
  return overlap{at_position(path::start, {counted::nothing, distance, stride < size ? stride : 0}),
                 stride == 0 || is_whole_object};
}

auto access_paths::locate(path inner, area outer) -> std::optional<overlap> {
  if (outer == area{}) return overlap{inner, true};
  if (inner == path::anywhere || outer.start == path::anywhere) {
    return overlap{outer.size == ir::whole ? path::anywhere : path::start, false};
  }
  const node& start = node_of(outer.start);
  if (counts_bytes_) return locate_bytes(node_of(inner).at, start.at, outer.size);
  if (node_of(inner).depth < start.depth) return std::nullopt;

  const int depth = start.depth;
  const node& level = node_of(ancestor(inner, depth));
  likeness found = compare_members(level, start);
  position rest;
  if (outer.size != ir::whole) {
    found = std::min(found, compare(level.at, start.at));
  } else if (start.at.in == counted::nothing) {
    rest = level.at;
  } else if (compare(level.at, start.at) != likeness::same) {
    rest.in = counted::unknown;
    found = std::min(found, likeness::possible);
  }
  if (found == likeness::different) return std::nullopt;
  return overlap{graft(inner, depth, at_position(path::start, rest)), found == likeness::same};
}

path access_paths::append(path start, path rest) {
  if (rest == path::anywhere) return rest;
  const position first = node_of(ancestor(rest, 0)).at;
  return graft(rest, 0, at_position(start, sum(node_of(start).at, first)));
}

std::optional<path> access_paths::joined(path a, path b) {
  if (a == b) return a;
  if (a == path::anywhere || b == path::anywhere) return path::anywhere;
  const node first = node_of(a);
  const node second = node_of(b);
  if (counts_bytes_) {
    const std::int64_t stride =
        std::gcd(std::gcd(first.at.stride, second.at.stride), first.at.offset - second.at.offset);
    return at_position(a, {counted::nothing, (first.at.offset % stride + stride) % stride, stride});
  }
  if (first.field != second.field) return std::nullopt;
  const position either = first.at == second.at ? first.at : position{counted::unknown};
  if (first.field == nullptr) return at_position(a, either);
  const std::optional<path> outer = joined(first.parent, second.parent);
  if (!outer) return std::nullopt;
  return at_position(member(*outer, *first.field, first.unit), either);
}

bool access_paths::ends_in_unknown_index(path at) const {
  return counts_bytes_ ? !is_exact(at) : node_of(at).at.in == counted::unknown;
}

bool access_paths::is_inner_than(area a, area b) const {
  return std::pair(-node_of(a.start).depth, a.size) < std::pair(-node_of(b.start).depth, b.size);
}

std::optional<path> access_paths::struct_behind_offset(path at) {
  if (node_of(at).at.in != counted::bytes) return std::nullopt;
  return at_position(at, {});
}

path access_paths::enclosing(path at) {
  return counts_bytes_ || at == path::anywhere ? path::start : at_position(at, {});
}

std::string_view access_paths::last_name(path at) const {
  const ir::field* last = node_of(at).field;
  return last == nullptr ? std::string_view() : last->name;
}

}  // namespace hstdev::audit
