#include "flow/memory.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace hstdev::audit {
namespace {

// A table of numbers would slow every branch down, and tell nothing.
constexpr std::size_t most_cells_of_an_object = 100;

constexpr value unset{value::kind::unset};

auto key_of(const cell& each) { return std::tie(each.object, each.at); }

}  // namespace

std::span<const cell> memory::cells_in(const contents& state, object_id id) {
  return std::ranges::equal_range(state, id, {}, &cell::object);
}

std::span<cell> memory::own_cells(object_id id) {
  return std::ranges::equal_range(now, id, {}, &cell::object);
}

std::span<const cell> memory::parts_of(const value& whole) const {
  if (whole.is != value::kind::bundle) return {};
  return bundles_[static_cast<std::size_t>(whole.number)].cells;
}

value memory::joined(const value& a, const value& b) {
  if (a == b) return a;
  if (a.is_address() != b.is_address()) {
    value address = a.is_address() ? a : b;
    const value& other = a.is_address() ? b : a;
    address.may_be_null = true;
    if (other.is_zero() || other == unset) return address;
  } else if (a.is_address() && objects[a.object].from.in == objects[b.object].from.in) {
    value either = a;
    either.may_be_null |= b.may_be_null;
    either.is_base |= b.is_base;
    either.fills &= b.fills;
    const bool is_one_object = a.object == b.object && a.is_sharp() && b.is_sharp();
    if (const auto at = is_one_object ? shapes_.joined(a.at, b.at) : std::nullopt) {
      either.at = *at;
      return either;
    }
    lose(a);
    lose(b);
    objects.confuse(a.object, b.object);
    either.is_blurred = true;
    if (objects[a.object].from.in != space::unknown) return either;
  }
  lose(a);
  lose(b);
  const bool varies = a.is == value::kind::varying || b.is == value::kind::varying;
  return {varies && !has_met_flag ? value::kind::varying : value::kind::unknown};
}

// Where it is only the thread that chooses, some thread takes the host's address.
value memory::chosen(const value& a, const value& b) {
  const bool is_first = objects.space_of(a) == space::host;
  if (has_met_flag || is_first == (objects.space_of(b) == space::host) ||
      (is_first ? b : a).is_zero()) {
    return joined(a, b);
  }
  lose(a);
  lose(b);
  value of_host = is_first ? a : b;
  of_host.is_blurred = of_host.may_be_null = true;
  return of_host;
}

// What the struct around `at` has been set to as a whole.
value memory::background(const contents& state, object_id id, spot at) {
  const bool is_blank = objects[id].is_blank;
  value found = unset;
  for (const cell& each : cells_in(state, id)) {
    if (!shapes_.is_member_of(at, each.at) || (!is_blank && !each.at.is_exact())) continue;
    const bool spreads = each.held.is_zero() || each.held.fills;
    if (!spreads || (found != unset && found != each.held)) return {};
    found = each.held;
  }
  return found == unset && !is_blank ? value{} : found;
}

value memory::scalar_at(const contents& state, object_id id, spot at) {
  if (!at.is_exact() && !objects[id].is_blank) return {};
  std::optional<value> exact;
  std::optional<value> possible;
  for (const cell& each : cells_in(state, id)) {
    if (shapes_.within(each.at, {at, 1}) != spot{}) continue;
    std::optional<value>& found = each.at.is_exact() && at.is_exact() ? exact : possible;
    found = found ? joined(*found, each.held) : each.held;
  }
  if (exact) return *exact;
  const value around = background(state, id, at);
  return possible ? joined(*possible, around) : around;
}

value memory::load(const value& pointer, std::int64_t size) {
  if (!pointer.is_sharp()) return {};
  const object_id id = pointer.object;
  const bool is_blank = objects[id].is_blank;
  if (!pointer.at.is_exact() && !is_blank) {
    for (const cell& each : cells_of(id)) lose(each.held);
    return {};
  }

  contents parts;
  for (const cell& each : cells_of(id)) {
    const auto at = shapes_.within(each.at, {pointer.at, size});
    if (!at || *at == spot{} || (!is_blank && !each.at.is_exact())) continue;
    const auto same = std::ranges::find(parts, *at, &cell::at);
    if (same == parts.end()) {
      parts.push_back({0, *at, each.held});
    } else {
      same->held = joined(same->held, each.held);
    }
  }
  const value first = scalar_at(now, id, pointer.at);
  const bool is_scalar =
      !shapes_.counts_bytes() || size <= pointer_size || size == area::to_the_end;
  if (parts.empty() && (is_scalar || first == value{})) return first;

  if (first != unset && (is_blank || first != value{})) parts.insert(parts.begin(), {0, {}, first});
  bundles_.push_back({std::move(parts), is_blank});
  value whole{value::kind::bundle};
  whole.number = std::ssize(bundles_) - 1;
  return whole;
}

value memory::without_members(const value& loaded) const {
  if (loaded.is != value::kind::bundle) return loaded;
  const std::span<const cell> parts = parts_of(loaded);
  return !parts.empty() && parts.front().at == spot{} ? parts.front().held : value{};
}

void memory::put(object_id id, spot at, const value& held) {
  const cell added{id, at, held};
  const auto next = std::ranges::lower_bound(now, key_of(added), {}, key_of);
  if (next != now.end() && key_of(*next) == key_of(added)) {
    next->held = held;
  } else if (cells_of(id).size() < most_cells_of_an_object) {
    now.insert(next, added);
  } else {
    lose(held);
    forget(id);
  }
}

void memory::replace(object_id id, area target, const value& stored) {
  const bool is_bundle = stored.is == value::kind::bundle;
  const std::span<cell> old = own_cells(id);
  const auto is_whole = [&] { return target.start == spot{} && target.size == area::to_the_end; };
  const auto kept = std::ranges::remove_if(old, [&](const cell& each) {
    return (each.at.is_exact() || is_whole()) && shapes_.within(each.at, target);
  });
  const auto end = now.begin() + (old.data() - now.data()) + std::ssize(old);
  now.erase(end - std::ssize(kept), end);
  for (cell& each : own_cells(id)) {
    if (!is_bundle && shapes_.within(each.at, target)) each.held = joined(each.held, stored);
  }

  if (is_bundle) {
    objects[id].is_blank &= bundles_[static_cast<std::size_t>(stored.number)].is_blank;
    if (background(now, id, target.start).is_zero()) put(id, target.start, {});
    for (const cell& part : parts_of(stored))
      put(id, shapes_.placed(part.at, target.start), part.held);
  } else if (stored != unset) {
    const bool is_struct = shapes_.counts_bytes() && target.size > pointer_size;
    if (is_struct && !stored.is_zero() && !is_whole()) objects[id].is_blank = false;
    put(id, target.start, stored);
    const std::int64_t filled = is_struct && stored.fills && !is_whole() ? target.size : 0;
    for (std::int64_t i = 1;
         i < std::min<std::int64_t>(filled / pointer_size, most_cells_of_an_object); ++i) {
      put(id, shapes_.element_at(target.start, i, pointer_size), stored);
    }
  }
}

void memory::blend_scalar(object_id id, area target, const value& stored) {
  const value before = scalar_at(now, id, target.start);
  for (cell& each : own_cells(id)) {
    if (shapes_.within(each.at, target)) each.held = joined(each.held, stored);
  }
  put(id, target.start, joined(before, stored));
}

void memory::blend(object_id id, area target, const value& stored, storing how) {
  if (stored.is != value::kind::bundle) {
    if (stored == unset) return;
    blend_scalar(id, target, stored);
    const bool is_struct = shapes_.counts_bytes() && target.size > pointer_size;
    if (is_struct && !stored.is_zero()) objects[id].is_blank = false;
    return;
  }
  const std::span<const cell> parts = parts_of(stored);
  for (const cell& part : parts)
    blend_scalar(id, {shapes_.placed(part.at, target.start), 1}, part.held);
  const bool is_blank = bundles_[static_cast<std::size_t>(stored.number)].is_blank;
  if (is_blank && how != storing::overlays) return;
  objects[id].is_blank &= is_blank;
  for (cell& each : own_cells(id)) {
    const auto at = shapes_.within(each.at, target);
    const auto is_there = [&](const cell& part) { return shapes_.is_same(part.at, *at); };
    if (at && std::ranges::none_of(parts, is_there)) each.held = joined(each.held, {});
  }
}

void memory::lose_what_the_lost_hold() {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const cell& each : now) {
      if (!objects[each.object].is_lost || !each.held.is_address() ||
          objects[each.held.object].is_lost)
        continue;
      lose(each.held);
      has_grown = true;
    }
  }
}

// Through a pointer that is not known, a store changes what is lost, and any member of that name.
void memory::forget_aliases(const value& pointer) {
  if (!pointer.is_sharp()) lose_what_the_lost_hold();
  for (cell& each : now) {
    const object& holder = objects[each.object];
    if (!holder.is_exposed || (pointer.is_sharp() && pointer.object == each.object)) continue;
    if ((holder.is_lost && !pointer.is_sharp()) ||
        shapes_.may_be_same_member(each.at, pointer.at)) {
      each.held = joined(each.held, {});
    }
  }
}

void memory::store(const value& pointer, std::int64_t size, const value& stored, storing how) {
  if (!pointer.is_sharp()) {
    lose(stored);
    return forget_aliases(pointer);
  }
  const object_id id = pointer.object;
  if (objects[id].is_exposed && objects[id].from.in == space::unknown) forget_aliases(pointer);

  const area target{pointer.at, size};
  const auto is_in_the_way = [&](const cell& each) {
    return shapes_.within(each.at, target).has_value();
  };
  const bool is_sure =
      how == storing::replaces ||
      (how == storing::overlays && std::ranges::none_of(cells_of(id), is_in_the_way));
  if (is_sure && pointer.at.is_exact() && !pointer.is_base) {
    replace(id, target, stored);
  } else {
    blend(id, target, stored, how);
  }
}

bool memory::join(contents& into, const contents& other, object_id older) {
  contents merged;
  merged.reserve(std::max(into.size(), other.size()));
  bool has_changed = false;
  auto first = into.cbegin();
  auto second = other.cbegin();
  while (first != into.cend() || second != other.cend()) {
    const bool is_in_first =
        second == other.cend() || (first != into.cend() && key_of(*first) <= key_of(*second));
    const bool is_in_second =
        first == into.cend() || (second != other.cend() && key_of(*second) <= key_of(*first));
    cell& either = merged.emplace_back(is_in_first ? *first : *second);
    const value before = is_in_first ? (first++)->held : scalar_at(into, either.object, either.at);
    const value added =
        is_in_second ? (second++)->held : scalar_at(other, either.object, either.at);
    either.held = objects[either.object].is_choice ? chosen(before, added) : joined(before, added);
    has_changed |= either.object < older && either.held != before;
  }
  into = std::move(merged);
  return has_changed;
}

std::vector<value> memory::reachable_from(std::span<const value> values) const {
  std::vector<value> found;
  std::unordered_set<object_id> seen;
  const auto add = [&](const value& each) {
    if (each.is_address() && seen.insert(each.object).second) found.push_back(each);
  };
  for (const value& each : values) {
    add(each);
    for (const cell& part : parts_of(each)) add(part.held);
  }
  for (std::size_t done = 0; done < found.size();) {
    for (const cell& each : cells_of(found[done++].object)) add(each.held);
  }
  return found;
}

void memory::lose(const value& given) {
  objects.lose(given);
  for (const cell& part : parts_of(given)) objects.lose(part.held);
}

// The program still has the pointers that it held.
void memory::forget(object_id id) {
  for (const cell& each : cells_of(id)) lose(each.held);
  discard(id);
}

void memory::discard(object_id id) {
  objects[id].is_blank = false;
  const auto old = std::ranges::equal_range(now, id, {}, &cell::object);
  now.erase(old.begin(), old.end());
}

void memory::hand_over(std::span<const value> given) {
  for (const value& address : reachable_from(given)) {
    objects.lose(address);
    forget(address.object);
  }
}

void memory::forget_exposed() {
  std::vector<value> held;
  std::erase_if(now, [&](const cell& each) {
    if (!objects[each.object].is_exposed) return false;
    held.push_back(each.held);
    return true;
  });
  hand_over(held);
}

}  // namespace hstdev::audit
