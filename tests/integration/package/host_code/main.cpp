#include <hstdev/hstdev.hpp>

int main() {
  hstdev::hstdev_array<int, 2> values{};
  values.fill(3);
  return values.back() == 3 ? 0 : 1;
}
