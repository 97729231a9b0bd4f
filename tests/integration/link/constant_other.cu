#include "constant.hpp"

__global__ void other_kernel(int* out, std::size_t i) { *out = squares[i]; }

const int* squares_in_other() { return squares.data(); }
int square_in_other_kernel(std::size_t i) { return result_of(other_kernel, i); }
