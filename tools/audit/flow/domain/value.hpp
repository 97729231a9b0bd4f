// What is known of a value: the objects that it may point to, and what else it may be.

#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "flow/domain/access_path.hpp"

namespace hstdev::audit {

using object_id = std::uint32_t;  // 0 is none
using tick = std::uint32_t;       // a time on the analysis's clock

struct target {
  object_id object = 0;
  path at = path::start;

  friend auto operator<=>(const target&, const target&) = default;
};

// What a value may be, other than a pointer to one of its targets. The kinds from `computed` on are
// unknown values, and say what a branch on such a value means. A flag is a value that may choose
// between host and device.
enum class scalar : unsigned char {
  nothing,  // it is a pointer to a target, or has not been set
  constant,
  computed,      // a size, a count or data
  status,        // the status of a call that may fail
  varying,       // differs between the threads of a kernel
  has_pageable,  // it is 0 unless the GPU reaches the host's pageable memory
  lacks_pageable,
  aliases,  // whether two pointers to one object are equal
  unknown,  // it may be a flag
};

struct value {
  scalar is = scalar::nothing;
  bool fills = false;  // it stands for each pointer in a struct or an array
  std::int64_t number = 0;
  target first{};
  std::uint32_t several = 0;  // the index of its targets, if there is more than the first
  std::uint32_t parts = 0;    // the index of the members of a struct

  // These take no part in comparisons.
  tick born = 0;  // when the oldest of the addresses was taken
  object_id read_from =
      0;  // for an unknown value: the object that it was loaded from, or that was queried
  const ir::field* member = nullptr;  // the member that it points to
  const std::string* via = nullptr;   // in a kernel: the parameter or member that it has come in

  static value unknown() { return {scalar::unknown}; }
  static value of(std::int64_t number) { return {scalar::constant, false, number}; }
  // The result of comparing sizes or data. It counts as a flag once the program passes it on.
  static value outcome() { return {scalar::computed, false, 1}; }
  // The status of an allocation. `number` is the object if the value is 0 on success, and the
  // negated object if it is 0 on failure.
  static value status_of(object_id allocation) { return {scalar::status, false, allocation}; }
  static value address(target of, tick now) {
    value made;
    made.first = of;
    made.born = now;
    return made;
  }

  bool has_targets() const { return first.object != 0; }
  bool is_unset() const { return is == scalar::nothing && !has_targets() && parts == 0; }
  bool is_constant() const { return is == scalar::constant && !has_targets(); }
  bool is_zero() const { return is_constant() && number == 0; }
  bool is_outcome() const { return is == scalar::computed && number == 1; }
  bool may_be_null() const { return is == scalar::constant && number == 0; }

  // Whether it points to nothing but its targets, if to anything.
  bool is_known() const { return is == scalar::nothing || may_be_null(); }
  bool is_single() const { return has_targets() && several == 0 && is_known(); }

  std::optional<std::int64_t> constant() const {
    return is_constant() ? std::optional(number) : std::nullopt;
  }

  friend bool operator==(const value& a, const value& b) {
    return std::tie(a.is, a.fills, a.number, a.first, a.several, a.parts) ==
           std::tie(b.is, b.fills, b.number, b.first, b.several, b.parts);
  }
};

// Owns the sets of targets.
class value_lattice {
 public:
  explicit value_lattice(access_paths& paths) : paths_(paths) {}

  // The result may point into `of`.
  std::span<const target> targets(const value& of) const {
    if (of.several != 0) return *sets_[of.several - 1];
    return {&of.first, of.has_targets() ? 1U : 0U};
  }

  value with_targets(value base, std::span<const target> wanted);

  // The same value, with `change` applied to the path of each target.
  value moved(value from, auto change) {
    if (from.several == 0) {
      if (from.has_targets()) from.first.at = change(from.first.at);
      return from;
    }
    std::vector<target> all = *sets_[from.several - 1];
    for (target& each : all) each.at = change(each.at);
    return with_targets(from, all);
  }

  // The least upper bound of two values, without their members. Two different numbers become a flag
  // only if a flag has chosen between them.
  value joined(const value& a, const value& b, bool by_a_flag = true);

 private:
  access_paths& paths_;
  std::map<std::vector<target>, std::uint32_t> indices_;
  std::vector<const std::vector<target>*> sets_;
};

}  // namespace hstdev::audit
