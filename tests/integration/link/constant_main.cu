#include "constant.hpp"

__global__ void main_kernel(int* out, std::size_t i) { *out = squares[i]; }

int main() {
  if (squares_in_other() != squares.data() || squares_in_other()[3] != 9) return 1;
  if (report_missing_gpu()) return skipped;
  return result_of(main_kernel, std::size_t{2}) == 4 && square_in_other_kernel(3) == 9 ? 0 : 1;
}
