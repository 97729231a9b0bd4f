// What unknown pointers and unknown code do to the memory.

#include <algorithm>

#include "flow/domain/memory.hpp"

namespace hstdev::audit {

std::vector<target> memory::reachable_from(std::span<const value> given) {
  std::vector<target> found;
  std::set<target> seen;
  const auto add = [&](const value& pointer) {
    work += values.targets(pointer).size() / 4;
    for (const target each : values.targets(pointer)) {
      const target part{each.object, paths.enclosing(each.at)};
      if (seen.insert(part).second) found.push_back(part);
    }
  };
  for (const value& each : given) {
    add(each);
    for (const cell& part : parts_of(each)) add(part.held);
  }
  for (std::size_t done = 0; done < found.size();) {
    const target next = found[done++];
    ++work;
    for (const cell& each : cells_of(next.object)) {
      if (each.held.has_targets() && paths.locate(each.place.start, {next.at})) add(each.held);
    }
  }
  return found;
}

bool memory::is_escaped(const object& holder, path at) {
  return std::ranges::any_of(holder.escaped,
                             [&](path part) { return paths.locate(at, {part}).has_value(); });
}

void memory::escape(std::span<const value> given) {
  for (const target each : reachable_from(given)) {
    object& holder = objects_[each.object];
    if (holder.is_constant || std::ranges::count(holder.escaped, each.at) > 0) continue;
    holder.escaped.push_back(each.at);
    exposed_.insert(each.object);
  }
}

// Makes the contents unknown. The pointers in them escape, as the program may still read those.
void memory::forget(target part) {
  const object& holder = objects_[part.object];
  const area place{part.at};
  const std::span<const cell> cells = cells_of(part.object);
  const auto is_inside = [&](const cell& each) {
    return paths.locate(each.place.start, place).has_value();
  };
  const cell forgotten{place, value::unknown()};
  const auto known = std::ranges::count_if(cells, is_inside);
  if (holder.is_constant || (known == 0 && holder.initial == forgotten.held && cells.empty()) ||
      (known == 1 && std::ranges::count(cells, forgotten) == 1)) {
    return;
  }
  std::vector<value> held;
  for (const cell& each : cells) {
    if (each.held.has_targets() && is_inside(each)) held.push_back(each.held);
  }
  escape(held);
  if (paths.is_exact(part.at)) {
    replace(now.objects[part.object], place, forgotten.held);
  } else {
    blend(part.object, place, forgotten.held);
  }
}

void memory::forget_visible() {
  // The pointers in a forgotten object escape, which exposes further objects, so repeat.
  for (std::size_t done = 0; done != exposed_.size();) {
    done = exposed_.size();
    work += done / 4;
    for (const object_id id : exposed_) {
      const object& holder = objects_[id];
      if (holder.is_visible) {
        forget({id});
      } else if (now.objects.find(id) != nullptr) {
        for (const path part : std::vector(holder.escaped)) forget({id, part});
      }
    }
  }
}

// Stores through possible aliases. An unknown pointer may alias whatever has escaped. It, and also
// a parameter, may alias the member of the same name in any visible object.
void memory::store_to_aliases(const value& pointer, const value& stored) {
  const bool is_unknown = !pointer.is_known();
  const bool is_parameter =
      pointer.has_targets() &&
      objects_[pointer.first.object].from.is >= object_origin::kind::parameter &&
      objects_[pointer.first.object].is_visible;
  if (!is_unknown && !is_parameter) return;
  if (is_unknown) escape({&stored, 1});

  const std::string_view name =
      pointer.member == nullptr ? std::string_view() : pointer.member->name;
  const bool is_number = stored.parts == 0 && !stored.has_targets() && !stored.is_zero() &&
                         stored.is != scalar::unknown;
  // A computed number that goes into an array is taken not to overwrite a flag or a pointer.
  if (is_number && name.empty() && !stored.is_constant()) return;
  const value part = stored.parts == 0 ? stored : value::unknown();

  work += exposed_.size() / 4;
  for (const object_id id : exposed_) {
    const object& holder = objects_[id];
    const auto may_alias = [&](const cell& each) {
      if (is_number && each.held.has_targets()) return false;
      if (!name.empty() && stored.parts == 0) {
        return paths.last_name(each.place.start) == name && (holder.is_visible || is_unknown);
      }
      if (is_unknown) return is_escaped(holder, each.place.start);
      return paths.counts_bytes() && holder.from.is >= object_origin::kind::parameter &&
             each.place.start == pointer.first.at;
    };
    if (id == pointer.first.object) continue;
    for (std::size_t i = 0; i < cells_of(id).size(); ++i) {
      const cell each = cells_of(id)[i];
      if (each.held != value::unknown() && may_alias(each))
        now.objects[id].cells[i].held = values.joined(each.held, part);
    }
  }
}

}  // namespace hstdev::audit
