// The objects that one trace has met, and what holds of each for the rest of that trace.

#ifndef HSTDEV_AUDIT_FLOW_OBJECTS_HPP
#define HSTDEV_AUDIT_FLOW_OBJECTS_HPP

#include <deque>

#include "flow/value.hpp"

namespace hstdev::audit {

struct object {
  source from;
  const type* of = nullptr;  // of a variable
  bool is_blank = true;      // it has only what the trace has stored in it
  bool is_exposed = false;   // code that the trace does not see can come to it
  bool is_lost = false;      // a pointer that the trace does not know may point to it
  bool is_choice = false;    // the result of a `?:` in device code
  bool has_crossed = false;  // bytes were copied into it or out of it
};

class object_table {
 public:
  object_id add(const object& made) {
    entries_.push_back({made, size(), false});
    return size() - 1;
  }

  object_id size() const { return static_cast<object_id>(entries_.size()); }
  object& operator[](object_id id) { return entries_[id].described; }
  const object& operator[](object_id id) const { return entries_[id].described; }

  void lose(const value& address) {
    if (!address.is_address()) return;
    object& lost = (*this)[address.object];
    lost.is_lost = lost.is_exposed = true;
    lost.is_blank = false;
  }

  // One pointer may point to either, so a doubt about one is a doubt about both.
  void confuse(object_id a, object_id b) {
    entry& first = leader_of(a);
    entry& second = leader_of(b);
    second.is_doubted |= first.is_doubted;
    first.leader = second.leader;
  }

  // The program may have pinned it, or asks the runtime where it is.
  void doubt(object_id id) { leader_of(id).is_doubted = true; }

  space space_of(const value& address) {
    if (!address.is_address() || leader_of(address.object).is_doubted) return space::unknown;
    return (*this)[address.object].from.in;
  }

 private:
  struct entry {
    object described;
    object_id leader;
    bool is_doubted;
  };

  entry& leader_of(object_id id) {
    while (entries_[id].leader != id)
      id = entries_[id].leader = entries_[entries_[id].leader].leader;
    return entries_[id];
  }

  std::deque<entry> entries_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_OBJECTS_HPP
