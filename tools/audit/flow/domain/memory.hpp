// What the objects may hold at one point of the analysis.

#pragma once

#include <deque>
#include <set>
#include <span>
#include <vector>

#include "flow/domain/origin.hpp"
#include "flow/domain/value.hpp"
#include "util/persistent_map.hpp"

namespace hstdev::audit {

// The facts about an object that do not depend on the path through the program.
struct object {
  object_origin from;
  value initial{};              // what it holds where nothing has been stored
  bool is_visible = false;      // a global or a parameter, which other files' code may change
  bool is_constant = false;     // nothing changes it
  bool is_queried = false;      // the program asks the runtime where it is
  bool is_copied = false;       // into or out of, by CUDA
  std::vector<path> escaped{};  // the parts that an unknown pointer may point to
  std::vector<tick> uses{};     // the times of its correct uses
  std::vector<tick> releases{};
};

struct cell {
  area place;
  value held;  // without parts

  friend bool operator==(const cell&, const cell&) = default;
};

// A cell also gives a value to the places within it that have none of their own.
struct contents {
  std::vector<cell> cells;
  bool is_many = false;  // it summarises several objects, so all updates are weak
};

struct memory_state {
  persistent_map<contents> objects;
  bool reaches_pageable =
      false;  // the program has asked whether the GPU can access pageable memory, and it can
  tick last_flag = 0;  // when a flag last chose a branch on this path
};

enum class storing : unsigned char {
  replaces,  // a strong update, if the pointer has one target
  may_replace,
  overlays,  // as memcpy of a size that is not known, or that cannot be put into members
};

class memory {
 public:
  explicit memory(access_paths& geometry) : paths(geometry), values(geometry), objects_(1) {}

  access_paths& paths;
  value_lattice values;
  memory_state now;
  std::size_t work = 0;  // in steps of the budget

  object_id add(object made);
  object& operator[](object_id id) { return objects_[id]; }
  object_id size() const { return static_cast<object_id>(objects_.size()); }

  // If an allocation is still alive from an earlier round of a loop, its object comes to summarise
  // several.
  void start_life(object_id id);
  void end_life(object_id id);
  bool is_unique(target at) const;

  // Never unset.
  value load(const value& pointer, std::int64_t size);
  void store(value pointer, std::int64_t size, value stored, storing how = storing::replaces);

  value joined(const value& a, const value& b, bool by_a_flag = true);

  // Widens `into` by `other`, and returns whether that has changed it.
  bool join(memory_state& into, const memory_state& other);

  std::span<const cell> parts_of(const value& whole) const;
  value with_parts(value first, std::vector<cell> parts);
  std::span<const cell> cells_of(object_id id) const;

  // The targets of `given`, and of all that these hold.
  std::vector<target> reachable_from(std::span<const value> given);

  // From now on an unknown pointer may point to these.
  void escape(std::span<const value> given);
  void forget(target part);

  // Forgets all that unknown code could have changed.
  void forget_visible();

 private:
  value scalar_at(const contents* held, const value& initial, area wanted);
  value load(target from, std::int64_t size);
  void replace(contents& held, area place, const value& stored);
  void blend(object_id id, area place, const value& stored);
  void overlay(object_id id, area place, const value& stored);
  void store_to_aliases(const value& pointer, const value& stored);
  bool is_escaped(const object& holder, path at);
  bool is_ambiguous(const contents& held, area place);
  bool join(contents& into, const contents& other, const value& initial, bool by_a_flag);

  std::deque<object> objects_;
  std::set<object_id> exposed_;  // those that are visible or have escaped
  std::deque<std::vector<cell>> parts_;
};

}  // namespace hstdev::audit
