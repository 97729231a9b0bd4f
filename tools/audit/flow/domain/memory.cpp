// Loads, stores and joins. escape.cpp has what unknown pointers and unknown code do.

#include "flow/domain/memory.hpp"

#include <algorithm>
#include <utility>

namespace hstdev::audit {
namespace {

// An object with more cells is a table of numbers, which would slow every access down for no gain.
constexpr std::size_t most_cells_of_an_object = 200;

// Scanning this many cells costs about one step of the budget.
constexpr std::size_t cells_for_a_step = 4;

// The value of a place inside a struct or an array that was set as a whole.
value spread(const value& held) {
  const bool spreads =
      held.is_zero() || held.fills || (held.is > scalar::constant && !held.has_targets());
  return spreads ? held : value::unknown();
}

}  // namespace

object_id memory::add(object made) {
  if (made.is_visible && !made.is_constant) exposed_.insert(size());
  objects_.push_back(std::move(made));
  return size() - 1;
}

void memory::start_life(object_id id) {
  const bool is_alive = now.objects.find(id) != nullptr;
  now.objects[id].is_many = is_alive;
}

void memory::end_life(object_id id) {
  now.objects.erase(id);
  if (objects_[id].from.is != object_origin::kind::variable) return;
  objects_[id].escaped.clear();
  exposed_.erase(id);
}

bool memory::is_unique(target at) const {
  const contents* held = now.objects.find(at.object);
  return paths.is_exact(at.at) && (held == nullptr || !held->is_many);
}

std::span<const cell> memory::cells_of(object_id id) const {
  const contents* held = now.objects.find(id);
  return held == nullptr ? std::span<const cell>() : held->cells;
}

std::span<const cell> memory::parts_of(const value& whole) const {
  return whole.parts == 0 ? std::span<const cell>() : parts_[whole.parts - 1];
}

value memory::with_parts(value first, std::vector<cell> parts) {
  parts_.push_back(std::move(parts));
  first.parts = static_cast<std::uint32_t>(parts_.size());
  return first;
}

// The result is unset if nothing has been stored there.
value memory::scalar_at(const contents* held, const value& initial, area wanted) {
  if (held == nullptr) return initial;
  work += held->cells.size() / cells_for_a_step;
  const auto as_wanted = [&](const cell& each) {
    const bool fits =
        each.place.size == wanted.size || each.place.size == ir::whole || wanted.size == ir::whole;
    // A pointer that is read in pieces may be put together again, so it escapes.
    if (!fits && !each.held.fills && each.place.size > wanted.size) escape({&each.held, 1});
    return fits ? each.held : spread(each.held);
  };
  value exact;
  std::int64_t exact_size = 0;
  value possible;
  const cell* cover = nullptr;
  for (const cell& each : held->cells) {
    const auto here = paths.locate(each.place.start, {wanted.start, 1});
    if (here && here->rest == path::start) {
      if (!here->is_sure) {
        possible = values.joined(possible, as_wanted(each));
      } else if (exact_size == 0 || each.place.size <= exact_size) {
        exact =
            each.place.size == exact_size ? values.joined(exact, as_wanted(each)) : as_wanted(each);
        exact_size = each.place.size;
      }
    } else if (const auto around = paths.locate(wanted.start, each.place)) {
      if (!around->is_sure) {
        possible = values.joined(possible, spread(each.held));
      } else if (cover == nullptr || paths.is_inner_than(each.place, cover->place)) {
        cover = &each;
      }
    }
  }
  if (exact_size != 0) return exact;
  return values.joined(possible, cover == nullptr ? initial : spread(cover->held));
}

value memory::load(target from, std::int64_t size) {
  const contents* held = now.objects.find(from.object);
  const value& initial = objects_[from.object].initial;
  const area wanted{from.at, size};
  const value first = scalar_at(held, initial, wanted);
  if (held == nullptr || from.at == path::anywhere) return first;

  std::vector<cell> parts;
  contents around;
  for (const cell& each : held->cells) {
    const auto inside = paths.locate(each.place.start, wanted);
    const bool is_smaller = paths.counts_bytes() && size != ir::whole && each.place.size < size;
    if (!inside || (inside->rest == path::start && !is_smaller)) {
      if (inside ? each.place.size >= size : paths.locate(from.at, each.place).has_value())
        around.cells.push_back(each);
      continue;
    }
    const area place{inside->rest, each.place.size};
    if (std::ranges::count(parts, place, &cell::place) > 0) continue;
    // Where the index is not known, it may be that of an element which lacks this cell.
    const area original{paths.append(from.at, place.start), place.size};
    parts.push_back({place, inside->is_sure && paths.is_exact(place.start)
                                ? each.held
                                : scalar_at(held, initial, original)});
  }
  if (parts.empty()) return first;

  const value background = scalar_at(&around, initial, wanted);
  const bool has_first =
      std::ranges::any_of(parts, [](const cell& each) { return each.place.start == path::start; });
  if (background != first && !has_first)
    parts.insert(parts.begin(), {{path::start, paths.size_of_pointer()}, first});
  if (!background.is_unset()) parts.insert(parts.begin(), {{path::start, size}, background});
  return with_parts(first, std::move(parts));
}

value memory::load(const value& pointer, std::int64_t size) {
  value loaded = pointer.is_known() ? value{} : value::unknown();
  work += values.targets(pointer).size() / 2;
  for (const target each : values.targets(pointer)) loaded = joined(loaded, load(each, size));
  if (loaded.is == scalar::nothing && !loaded.has_targets()) loaded.is = scalar::unknown;
  if (!loaded.has_targets() && pointer.has_targets()) loaded.read_from = pointer.first.object;
  return loaded;
}

void memory::replace(contents& held, area place, const value& stored) {
  work += held.cells.size() / cells_for_a_step;
  std::erase_if(held.cells, [&](cell& each) {
    const auto inside = paths.locate(each.place.start, place);
    if (!inside) return false;
    if (inside->is_sure) return inside->rest != path::start || each.place.size <= place.size;
    const value part = inside->rest == path::start ? stored : spread(stored);
    each.held = values.joined(each.held, stored.parts == 0 ? part : value::unknown());
    return false;
  });
  if (stored.parts == 0) held.cells.push_back({place, stored});
  for (const cell& part : parts_of(stored)) {
    const bool is_background = part.place.start == path::start && part.place.size >= place.size;
    held.cells.push_back(
        {is_background ? place : area{paths.append(place.start, part.place.start), part.place.size},
         part.held});
  }
}

// A weak update: the store may or may not happen.
void memory::blend(object_id id, area place, const value& stored) {
  for (const cell& part : parts_of(stored)) {
    blend(id,
          {paths.append(place.start, part.place.start),
           std::min(part.place.size, part.place.start == path::start ? place.size : ir::whole)},
          part.held);
  }
  if (stored.parts != 0) return;

  const contents* before = now.objects.find(id);
  const value old = scalar_at(before, objects_[id].initial, place);
  bool has_cell = false;
  // Write only on a change. An unchanged object stays shared between states, which joins then skip.
  for (std::size_t i = 0; before != nullptr && i < before->cells.size(); ++i) {
    const cell& each = before->cells[i];
    const auto inside = paths.locate(each.place.start, place);
    if (!inside) continue;
    has_cell |= each.place == place;
    const value either =
        values.joined(each.held, inside->rest == path::start ? stored : spread(stored));
    if (either == each.held) continue;
    now.objects[id].cells[i].held = either;
    before = now.objects.find(id);
  }
  const value either = values.joined(old, stored);
  const bool is_covered = either == old && !old.has_targets() && old.is == scalar::unknown &&
                          paths.is_exact(place.start) && place.size != ir::whole;
  if (!has_cell && !is_covered) now.objects[id].cells.push_back({place, either});
}

// A copy of unknown size, which may be shorter than its source and of another type.
void memory::overlay(object_id id, area place, const value& stored) {
  if (stored.parts != 0) {
    for (const cell& old : std::vector(cells_of(id).begin(), cells_of(id).end())) {
      const auto inside = paths.locate(old.place.start, place);
      const auto is_there = [&](const cell& part) {
        const auto same = paths.locate(part.place.start, {inside->rest, 1});
        return same && same->rest == path::start;
      };
      if (inside && paths.is_exact(place.start) && std::ranges::none_of(parts_of(stored), is_there))
        blend(id, old.place, value::unknown());
    }
  }
  blend(id, place, stored);
}

// Whether another unit has stored two members of that name in the object, so that this may mean
// either.
bool memory::is_ambiguous(const contents& held, area place) {
  std::optional<path> seen;
  return std::ranges::any_of(held.cells, [&](const cell& each) {
    const auto here = paths.locate(each.place.start, {place.start, 1});
    if (!here || !here->is_sure || here->rest != path::start) return false;
    return std::exchange(seen, each.place.start).value_or(each.place.start) != each.place.start;
  });
}

void memory::store(value pointer, std::int64_t size, value stored, storing how) {
  store_to_aliases(pointer, stored);
  work += values.targets(pointer).size() / 2;
  for (const target each : values.targets(pointer)) {
    const object& holder = objects_[each.object];
    if (holder.is_constant) continue;
    if (is_escaped(holder, each.at)) escape({&stored, 1});
    const area place{each.at, size};
    const contents* old = now.objects.find(each.object);
    if (how == storing::overlays) {
      overlay(each.object, place, stored);
    } else if (how == storing::replaces && pointer.is_single() && is_unique(each) &&
               (old == nullptr || paths.counts_bytes() || !is_ambiguous(*old, place))) {
      replace(now.objects[each.object], place, stored);
    } else {
      blend(each.object, place, stored);
    }
    if (const auto outer = paths.struct_behind_offset(each.at); outer && stored.parts == 0) {
      for (cell& member : now.objects[each.object].cells) {
        const auto inside = paths.locate(member.place.start, {*outer, 1});
        if (inside && inside->rest != path::start) member.held = values.joined(member.held, stored);
      }
    }
    if (cells_of(each.object).size() > most_cells_of_an_object) forget({each.object});
  }
}

value memory::joined(const value& a, const value& b, bool by_a_flag) {
  if (a.is_unset() || b.is_unset()) return a.is_unset() ? b : a;
  const value first = values.joined(a, b, by_a_flag);
  if (a.parts == b.parts) {
    value same = first;
    same.parts = a.parts;
    return same;
  }
  const auto contents_of = [&](const value& whole) {
    const std::span<const cell> parts = parts_of(whole);
    return whole.parts == 0 ? contents{{{{}, whole}}} : contents{{parts.begin(), parts.end()}};
  };
  contents either = contents_of(a);
  join(either, contents_of(b), {}, by_a_flag);
  return with_parts(first, std::move(either.cells));
}

bool memory::join(contents& into, const contents& other, const value& initial, bool by_a_flag) {
  const contents before = into;
  const auto held_in = [&](const contents& side, area place, std::size_t likely) {
    if (likely < side.cells.size() && side.cells[likely].place == place)
      return side.cells[likely].held;
    const auto same = std::ranges::find(side.cells, place, &cell::place);
    return same != side.cells.end() ? same->held : scalar_at(&side, initial, place);
  };
  work += 1 + into.cells.size() / 2;
  for (std::size_t i = 0; i < before.cells.size(); ++i) {
    const cell& each = before.cells[i];
    into.cells[i].held = values.joined(each.held, held_in(other, each.place, i), by_a_flag);
  }
  bool has_changed = into.cells != before.cells || (other.is_many && !into.is_many);
  into.is_many |= other.is_many;
  for (const cell& each : other.cells) {
    if (std::ranges::count(before.cells, each.place, &cell::place) > 0) continue;
    const value old = scalar_at(&before, initial, each.place);
    into.cells.push_back({each.place, values.joined(old, each.held, by_a_flag)});
    has_changed |= into.cells.back().held != old;
  }
  return has_changed;
}

bool memory::join(memory_state& into, const memory_state& other) {
  const bool by_a_flag = into.last_flag != other.last_flag;
  bool has_changed = into.reaches_pageable && !other.reaches_pageable;
  into.reaches_pageable &= other.reaches_pageable;
  into.last_flag = std::max(into.last_flag, other.last_flag);

  const persistent_map<contents> before = into.objects;
  before.for_each_difference(
      other.objects, [&](object_id id, const contents* ours, const contents* theirs) {
        const object& holder = objects_[id];
        // An object that is not alive on one path holds nothing there.
        const bool has_default = holder.is_visible && !holder.initial.is_unset();
        if (ours == nullptr && !has_default) {
          into.objects.share(id, other.objects);
          has_changed = true;
        } else if (theirs != nullptr || has_default) {
          contents either = ours == nullptr ? contents{} : *ours;
          const bool is_wider =
              join(either, theirs == nullptr ? contents{} : *theirs, holder.initial, by_a_flag);
          has_changed |= is_wider;
          if (is_wider) into.objects[id] = std::move(either);
        }
      });
  return has_changed;
}

}  // namespace hstdev::audit
