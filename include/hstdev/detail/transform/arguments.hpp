// The checks of transform's views that need their values. They run before anything is written.

#ifndef HSTDEV_DETAIL_TRANSFORM_ARGUMENTS_HPP
#define HSTDEV_DETAIL_TRANSFORM_ARGUMENTS_HPP

#include <hstdev/detail/transform/overlap.hpp>
#include <hstdev/view.hpp>

#include <stdexcept>
#include <string>

namespace hstdev::detail {

// Position 0 is the output.
inline std::string view_label(int position) {
  return "hstdev::transform: " +
         (position == 0 ? "the output" : "input " + std::to_string(position));
}

template <class View>
std::string extents_text(const View& view) {
  std::string text;
  for (size_t r = 0; r != View::rank(); ++r) {
    text += (r == 0 ? "" : " x ") + std::to_string(view.extent(r));
  }
  return text;
}

template <class Out, class In>
[[noreturn]] void throw_unequal_extents(const Out& out, const In& in, int position) {
  throw std::invalid_argument(view_label(position) + " has the extents " + extents_text(in) +
                              ", but the output has " + extents_text(out));
}

[[noreturn]] inline void throw_overlap(int position) {
  throw std::invalid_argument(view_label(position) +
                              (position == 0 ? " has one element at several indices"
                                             : " overlaps the output without being the same view"));
}

template <class Out, class In>
void require_matching(const Out& out, const In& in, int position) {
  if (!(in.extents() == out.extents())) throw_unequal_extents(out, in, position);
  if (!out.empty() && detail::overlaps_out_of_step(out, in)) throw_overlap(position);
}

template <class Out, class... In>
void require_all_matching(const Out& out, const In&... in) {
  int position = 0;
  if (!out.empty() && detail::repeats_an_element(out)) throw_overlap(position);
  (detail::require_matching(out, in, ++position), ...);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_ARGUMENTS_HPP
