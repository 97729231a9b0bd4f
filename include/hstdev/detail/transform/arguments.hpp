// The checks of transform's views that need their values. They run before anything is written.

#ifndef HSTDEV_DETAIL_TRANSFORM_ARGUMENTS_HPP
#define HSTDEV_DETAIL_TRANSFORM_ARGUMENTS_HPP

#include <hstdev/view.hpp>

#include <cstdint>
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
                              " overlaps the output without being the same view");
}

// Views with gaps may interleave without sharing an element, so only those without are judged.
template <class Out, class In>
bool overlap_out_of_step(const Out& out, const In& in) {
  constexpr size_t out_size = sizeof(typename Out::element_type);
  constexpr size_t in_size = sizeof(typename In::element_type);
  const auto out_first = reinterpret_cast<std::uintptr_t>(out.data_handle());
  const auto in_first = reinterpret_cast<std::uintptr_t>(in.data_handle());
  if (out_first >= in_first + in.size() * in_size ||
      in_first >= out_first + out.size() * out_size || !out.is_exhaustive() ||
      !in.is_exhaustive() || !in.is_unique()) {
    return false;
  }
  if constexpr (Out::rank() > 1 && Out::is_always_strided() && In::is_always_strided()) {
    for (size_t r = 0; r < Out::rank(); ++r) {
      if (out.extent(r) > 1 && out.stride(r) != in.stride(r)) return true;
    }
  }
  return out_first != in_first || out_size != in_size;
}

template <class Out, class In>
void require_matching(const Out& out, const In& in, int position) {
  if (!(in.extents() == out.extents())) throw_unequal_extents(out, in, position);
  if (!out.empty() && overlap_out_of_step(out, in)) throw_overlap(position);
}

template <class Out, class... In>
void require_all_matching([[maybe_unused]] const Out& out, const In&... in) {
  [[maybe_unused]] int position = 0;
  (detail::require_matching(out, in, ++position), ...);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRANSFORM_ARGUMENTS_HPP
