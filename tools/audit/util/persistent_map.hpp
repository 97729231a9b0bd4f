// A map from small numbers whose copies share their nodes, so that a copy costs nothing and a merge
// of two costs only what differs.

#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace hstdev::audit {

template <class T>
class persistent_map {
 public:
  using key = std::uint32_t;
  static constexpr key capacity = key{1} << 24;

  const T* find(key wanted) const {
    const void* next = root_.get();
    for (int shift = top_shift; shift >= 0 && next != nullptr; shift -= bits) {
      next = child(*static_cast<const node*>(next), wanted, shift).get();
    }
    return static_cast<const T*>(next);
  }

  // Adds the entry if it is new. No other map sees the change.
  T& operator[](key wanted) { return unshared<T>(slot_of(wanted)); }

  void erase(key wanted) {
    if (find(wanted) != nullptr) erase_below(root_, wanted, top_shift);
  }

  // Calls `visit(key, ours, theirs)` for each entry that the two do not share, in order. Either
  // pointer may be null.
  void for_each_difference(const persistent_map& other, auto visit) const {
    compare(root_.get(), other.root_.get(), 0, top_shift, visit);
  }

  // Makes the entry the very one that `other` has.
  void share(key wanted, const persistent_map& other) {
    const link* theirs = &other.root_;
    for (int shift = top_shift; shift >= 0; shift -= bits) {
      theirs = &child(*static_cast<const node*>(theirs->get()), wanted, shift);
    }
    slot_of(wanted) = *theirs;
  }

 private:
  static constexpr int bits = 4;
  static constexpr int top_shift = 20;

  // To a node or, below the last level, to a T.
  using link = std::shared_ptr<void>;
  using node = std::array<link, 1 << bits>;

  static auto& child(auto& parent, key wanted, int shift) {
    return parent[(wanted >> shift) % parent.size()];
  }

  template <class Held>
  static Held& unshared(link& to) {
    if (to == nullptr) {
      to = std::make_shared<Held>();
    } else if (to.use_count() > 1) {
      to = std::make_shared<Held>(*static_cast<const Held*>(to.get()));
    }
    return *static_cast<Held*>(to.get());
  }

  link& slot_of(key wanted) {
    link* next = &root_;
    for (int shift = top_shift; shift >= 0; shift -= bits) {
      next = &child(unshared<node>(*next), wanted, shift);
    }
    return *next;
  }

  static void erase_below(link& to, key wanted, int shift) {
    if (shift >= 0) {
      node& parent = unshared<node>(to);
      erase_below(child(parent, wanted, shift), wanted, shift - bits);
      if (parent != node{}) return;
    }
    to = nullptr;
  }

  static void compare(const void* ours, const void* theirs, key prefix, int shift, auto& visit) {
    if (ours == theirs) return;
    if (shift < 0) return visit(prefix, static_cast<const T*>(ours), static_cast<const T*>(theirs));
    const auto child_of = [](const void* parent, key i) -> const void* {
      return parent == nullptr ? nullptr : (*static_cast<const node*>(parent))[i].get();
    };
    for (key i = 0; i < key{1} << bits; ++i) {
      compare(child_of(ours, i), child_of(theirs, i), prefix | i << shift, shift - bits, visit);
    }
  }

  link root_;
};

}  // namespace hstdev::audit
