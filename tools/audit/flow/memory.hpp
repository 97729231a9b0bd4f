// What the objects hold at one point of a trace.

#ifndef HSTDEV_AUDIT_FLOW_MEMORY_HPP
#define HSTDEV_AUDIT_FLOW_MEMORY_HPP

#include <deque>
#include <span>
#include <vector>

#include "flow/objects.hpp"

namespace hstdev::audit {

struct cell {
  object_id object;
  spot at;
  value held;  // never a bundle

  friend bool operator==(const cell&, const cell&) = default;
};

// Sorted by object and spot. Where there is no cell, a blank object is unset and any other unknown.
using contents = std::vector<cell>;

enum class storing : unsigned char {
  replaces,
  overlays,  // as memcpy: with GCC, it is not known how many members that covers
  may_replace,
};

class memory {
 public:
  explicit memory(geometry& shapes) : shapes_(shapes) {}

  object_table objects;
  contents now;

  // What `pointer` points to may be unknown.
  value load(const value& pointer, std::int64_t size);
  void store(const value& pointer, std::int64_t size, const value& stored, storing how);

  // A pointer may share its name with a struct in another base, as in a tuple.
  value without_members(const value& loaded) const;

  // What is sure if either may be the case.
  value joined(const value& a, const value& b);

  // Widens `into` by `other`, and returns whether that has changed one of the `older` objects.
  bool join(contents& into, const contents& other, object_id older);

  // Two ways that a flag has parted have met, and so it is no longer only the thread that decides.
  bool has_met_flag = false;

  std::span<const cell> cells_of(object_id id) const { return cells_in(now, id); }

  // The addresses among `values` and in the objects that they lead to, one for each object.
  std::vector<value> reachable_from(std::span<const value> values) const;

  void lose(const value& given);
  void forget(object_id id);
  void discard(object_id id);  // at the end of its life

  // Code that the trace does not see has had `given`. It may keep that, and change what it leads
  // to.
  void hand_over(std::span<const value> given);
  void forget_exposed();

 private:
  struct bundle {
    contents cells;  // of object 0
    bool is_blank;
  };

  static std::span<const cell> cells_in(const contents& state, object_id id);
  std::span<cell> own_cells(object_id id);
  std::span<const cell> parts_of(const value& whole) const;

  value chosen(const value& a, const value& b);
  value background(const contents& state, object_id id, spot at);
  value scalar_at(const contents& state, object_id id, spot at);
  void put(object_id id, spot at, const value& held);
  void replace(object_id id, area target, const value& stored);
  void blend(object_id id, area target, const value& stored, storing how);
  void blend_scalar(object_id id, area target, const value& stored);
  void lose_what_the_lost_hold();
  void forget_aliases(const value& pointer);

  geometry& shapes_;
  std::deque<bundle> bundles_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_MEMORY_HPP
