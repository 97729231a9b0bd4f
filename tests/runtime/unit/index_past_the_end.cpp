#undef NDEBUG
#include <hstdev/core.hpp>

int main(int argc, char** /*argv*/) {
  const hstdev::hstdev_array<int, 1> one{};
  return one[static_cast<std::size_t>(argc)];
}
