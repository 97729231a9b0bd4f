#include "flow/domain/value.hpp"

#include <algorithm>

namespace hstdev::audit {
namespace {

scalar joined_scalars(const value& a, const value& b, bool by_a_flag) {
  const auto [low, high] = std::minmax(a.is, b.is);
  if (low == scalar::nothing || (low == high && a.number == b.number)) return high;
  // As in `asked && answer`, which is 0 unless the answer is yes.
  if (high == scalar::has_pageable)
    return a.may_be_null() || b.may_be_null() ? high : scalar::unknown;
  if (high > scalar::has_pageable ||
      (by_a_flag && low == scalar::constant && high != scalar::status))
    return scalar::unknown;
  return std::max(high, scalar::computed);
}

}  // namespace

value value_lattice::with_targets(value base, std::span<const target> wanted) {
  std::vector<target> sorted(wanted.begin(), wanted.end());
  std::ranges::sort(sorted);
  // An array's elements merge into one target, so that a loop over them reaches a fixed point.
  std::vector<target> all;
  for (const target next : sorted) {
    const auto absorbs = [&](target& earlier) {
      const auto either = paths_.joined(earlier.at, next.at);
      earlier.at = either.value_or(earlier.at);
      return either.has_value();
    };
    const auto of_object = std::ranges::lower_bound(all, next.object, {}, &target::object);
    if (std::find_if(of_object, all.end(), absorbs) == all.end()) all.push_back(next);
  }
  std::ranges::sort(all);
  base.first = all.empty() ? target{} : all.front();
  base.several = 0;
  if (all.size() > 1) {
    const auto [known, is_new] = indices_.try_emplace(std::move(all), sets_.size() + 1);
    if (is_new) sets_.push_back(&known->first);
    base.several = known->second;
  }
  return base;
}

value value_lattice::joined(const value& a, const value& b, bool by_a_flag) {
  value either = a.has_targets() || b.is_unset() ? a : b;
  either.parts = 0;
  if (a.is_unset() || b.is_unset()) return either;
  either.is = joined_scalars(a, b, by_a_flag);
  const value& decisive = a.is == either.is ? a : b;
  const bool keeps_number = either.is == scalar::constant || (a.is == b.is && a.number == b.number);
  either.number = keeps_number ? decisive.number : 0;
  const auto is_truth = [](const value& it) { return it.is_outcome() || it.constant() == 1; };
  if (either.is == scalar::computed && (is_truth(a) || is_truth(b))) either.number = 1;
  either.read_from = std::max(a.read_from, b.read_from);
  if (!a.has_targets() || !b.has_targets()) return either;

  either.fills = a.fills && b.fills;
  either.born = std::min(a.born, b.born);
  if (a.first == b.first && a.several == b.several) return either;
  std::vector<target> all(targets(a).begin(), targets(a).end());
  all.insert(all.end(), targets(b).begin(), targets(b).end());
  return with_targets(either, all);
}

}  // namespace hstdev::audit
