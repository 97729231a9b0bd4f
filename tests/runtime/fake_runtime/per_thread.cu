#include "zero.hpp"

void clear_twice_per_thread(hstdev::device_view<int> view) {
  hstdev::transform(view, zero{});
  hstdev::transform(nullptr, view, zero{});
}
