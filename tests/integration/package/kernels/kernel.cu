#include <hstdev/hstdev.hpp>

__global__ void kernel(hstdev::device_view<hstdev::hstdev_array<int, 2>> rows) { rows(0).fill(3); }
