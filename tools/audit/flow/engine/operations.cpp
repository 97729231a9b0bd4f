#include "flow/engine/operations.hpp"

#include <algorithm>
#include <array>

#include "model/constants.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A smaller mask extracts an offset from an address, and a larger one aligns the address.
constexpr std::int64_t smallest_mask_of_an_address = 1 << 16;

value derived(scalar is, const value& a, const value& b) {
  value made{is};
  made.read_from = std::max(a.read_from, b.read_from);
  return made;
}

value folded_value(operation does, const value& a, std::int64_t b = 0) {
  const std::optional<std::int64_t> result = folded(does, a.number, b);
  return result ? value::of(*result) : value::unknown();
}

value is_null(memory& heap, const value& pointer) {
  if (pointer.is != scalar::nothing) return derived(scalar::unknown, pointer, {});
  const bool may_have_failed = std::ranges::any_of(heap.values.targets(pointer), [&](target each) {
    const object_origin& from = heap[each.object].from;
    return from.is == object_origin::kind::allocation && from.name != "new";
  });
  return may_have_failed ? value{scalar::status} : value::of(0);
}

value are_equal(memory& heap, const value& a, const value& b) {
  if (a.is_zero() || b.is_zero()) return is_null(heap, a.is_zero() ? b : a);
  if (a.is != scalar::nothing || b.is != scalar::nothing) return {scalar::computed};
  if (a.is_single() && a.first == b.first && b.is_single() && heap.is_unique(a.first))
    return value::of(1);
  bool may_be_one_object = false;
  for (const target first : heap.values.targets(a)) {
    for (const target second : heap.values.targets(b)) {
      // As the start and the end of a range.
      if (first.object == second.object && first.at != second.at) return {scalar::computed};
      may_be_one_object |= first.object == second.object ||
                           (heap[first.object].from.in == space::unknown ||
                            heap[second.object].from.in == space::unknown) ||
                           heap[first.object].from.in == space::self ||
                           heap[second.object].from.in == space::self ||
                           heap[first.object].from.is_inferred_from_type ||
                           heap[second.object].from.is_inferred_from_type;
    }
  }
  if (!may_be_one_object) return value::of(0);
  return {heap.paths.ends_in_unknown_index(a.first.at) || a.first.object != b.first.object
              ? scalar::computed
              : scalar::aliases};
}

// `answer` is 0 or 1.
value compare_answer(operation how, const value& answer, std::int64_t number) {
  const bool if_set = holds(how, 1, number);
  if (if_set == holds(how, 0, number)) return value::unknown();
  return {if_set == (answer.is == scalar::has_pageable) ? scalar::has_pageable
                                                        : scalar::lacks_pageable};
}

// As in `device >= 0`.
bool tests_sign(operation how, const value& limit) {
  if (!limit.is_constant()) return false;
  return is_one_of(how, {operation::less, operation::greater_or_equal}) ? limit.number == 0
                                                                        : limit.number == -1;
}

}  // namespace

value converted(value given) {
  return given.is_constant() && !folded(operation::convert, given.number) ? value::unknown()
                                                                          : given;
}

value negated(memory& heap, const value& given) {
  if (given.is_constant()) return folded_value(operation::negate, given);
  return compared(heap, operation::equal, given, value::of(0));
}

value masked(memory& heap, const value& a, const value& b) {
  if (a.is_constant() && b.is_constant()) return value::of(a.number & b.number);
  if (a.has_targets() && b.is_constant() && b.number >= 0 && b.number < smallest_mask_of_an_address)
    return {scalar::computed};
  if (a.has_targets() || b.has_targets()) return computed(heap, std::array{a, b});
  if (a.is_zero() || b.is_zero()) return value::of(0);
  const scalar either = std::max(a.is, b.is);
  const bool keeps_kind =
      is_one_of(either, {scalar::varying, scalar::status, scalar::has_pageable}) || a.is == b.is;
  if (a.is_outcome() && b.is <= scalar::computed) return a;
  return derived(keeps_kind ? either : scalar::unknown, a, b);
}

value computed(memory& heap, std::span<const value> given) {
  const auto addresses = std::ranges::count_if(given, &value::has_targets);
  const auto address = std::ranges::find_if(given, &value::has_targets);
  // This is how nvcc writes a constant object with virtual functions.
  const bool is_vtable =
      addresses > 0 && heap[address->first.object].from.in == space::device_vtable;
  const bool moves_one = addresses == 1 && given.size() == 2 && address->is_known() &&
                         std::ranges::count(given, scalar::unknown, &value::is) == 0;
  if (is_vtable || moves_one) {
    value somewhere = heap.values.moved(*address, [](path) { return path::anywhere; });
    somewhere.is = scalar::constant;
    somewhere.fills = is_vtable;
    return somewhere;
  }
  // The difference of two addresses points to neither, so they do not escape.
  if (addresses != 2 || given.size() != 2) heap.escape(given);
  if (std::ranges::count(given, scalar::varying, &value::is) > 0) return {scalar::varying};
  return {addresses == 0 || given.size() == 2 ? scalar::computed : scalar::unknown};
}

value compared(memory& heap, operation how, const value& a, const value& b, bool tests_size) {
  const bool is_equality = how == operation::equal || how == operation::unequal;
  if (a.is_constant() && b.is_constant()) return folded_value(how, a, b.number);
  if (a.has_targets() || b.has_targets()) {
    if (!is_equality) return {scalar::computed};
    const value answer = are_equal(heap, a, b);
    return how == operation::unequal && answer.is_constant() ? value::of(1 - answer.number)
                                                             : answer;
  }
  if (is_one_of(a.is, {scalar::has_pageable, scalar::lacks_pageable}) && b.is_constant())
    return compare_answer(how, a, b.number);
  if (a.is == scalar::status && b.is_zero() && is_equality)
    return {scalar::status, false, how == operation::equal ? -a.number : a.number};
  if (a.is_zero() && b.is == scalar::status && is_equality) return compared(heap, how, b, a);
  for (const scalar is : {scalar::varying, scalar::status}) {
    if (a.is == is || b.is == is) return {is};
  }
  const scalar either = std::max(a.is, b.is);
  const bool may_be_flag = !tests_size && a.is != scalar::computed && b.is != scalar::computed &&
                           (is_equality || tests_sign(how, b));
  if (!may_be_flag) return value::outcome();
  return derived(either == scalar::aliases ? either : scalar::unknown, a, b);
}

value passed_on(const value& given) {
  return given.is_outcome() && !given.has_targets() && given.parts == 0 ? value::unknown() : given;
}

value chosen(memory& heap, const value& condition, const value& if_true, const value& if_false) {
  if (condition.is_constant()) return condition.is_zero() ? if_false : if_true;
  // Where only the thread chooses, some thread takes the host's address.
  for (const value* each : {&if_true, &if_false}) {
    const value& other = each == &if_true ? if_false : if_true;
    if (condition.is == scalar::varying && each->is_single() && !other.is_zero() &&
        heap[each->first.object].from.in == space::host) {
      heap.escape({&other, 1});
      value somewhere = *each;
      somewhere.first.at = path::anywhere;
      somewhere.is = scalar::constant;
      return somewhere;
    }
  }
  return heap.joined(if_true, if_false, condition.is == scalar::unknown);
}

}  // namespace hstdev::audit
