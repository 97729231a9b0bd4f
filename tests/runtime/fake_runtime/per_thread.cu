#include "zero.hpp"

void clear_twice_per_thread(hstdev::device_view<int> view) {
  hstdev::transform(view, zero{});
  transform(nullptr, view, zero{});
}
