// One matrix add for both sides, and for any layout: here row-major and pitched.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <cuda/std/array>
#include <vector>

struct plus {
  HSTDEV_HOST_DEVICE int operator()(int x, int y) const { return x + y; }
};

// It may launch a kernel, so it is a plain host template.
template <class Sum, class Term>
void add_to(Sum sum, Term term) {
  hstdev::transform(sum, plus{}, sum, term);
}

// Rows that start `pitch` elements apart, as those from cudaMallocPitch do.
auto pitched(int* data, std::size_t rows, std::size_t columns, std::size_t pitch) {
  using view = hstdev::device_view<int, 2, cuda::std::layout_stride>;
  const cuda::std::array<std::size_t, 2> strides{pitch, 1};
  return view(data, view::mapping_type(view::extents_type(rows, columns), strides));
}

int main() {
  const std::vector<int> term{10, 20, 30, 40, 50, 60};
  std::vector<int> sum{1, 2, 3, 4, 5, 6};
  add_to(hstdev::host_view(sum.data(), 2, 3), hstdev::host_view(term.data(), 2, 3));
  if (sum != std::vector{11, 22, 33, 44, 55, 66}) return 1;
  std::puts("CPU: added a 2 x 3 matrix");

  if (report_missing_gpu()) return skipped;
  const device_buffer<int> padded(std::vector{1, 2, 3, -1, 4, 5, 6, -1});
  const device_buffer<int> dense(term);
  add_to(pitched(padded.data(), 2, 3, 4), hstdev::device_view(dense.data(), 2, 3));
  if (padded.to_host() != std::vector{11, 22, 33, -1, 44, 55, 66, -1}) return 1;
  std::puts("GPU: added it to pitched rows, and left their padding alone");
}
