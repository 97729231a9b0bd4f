// The host's copy of a device variable, used through a pointer. nvcc says nothing of any.

#include <algorithm>
#include <cstring>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@range@: error: host code uses device variable 'weights' \[device-variable\]
// error: cu:@copy@: error: host code uses device variable 'weights'
// error: cu:@memset@: error: host code uses device variable 'weights'
// error: cu:@helper@: error: host code uses device variable 'weights'
// error: cu:@kernel@: error: kernel 'first.* reads the host's copy of device variable 'table' through 'in'
// error: cu:@constant@: error: kernel 'first.* reads the host's copy of device variable 'fixed'
// error: cu:@into@: error: 'cudaMemcpy' is given the host's copy of device variable 'weights'
// error: cu:@out of@: error: 'cudaMemcpy' is given the host's copy of device variable 'table'
// error: cu:@address@: error: 'cudaMemcpyToSymbol' is given no device variable
// error: cu:@name@: error: 'cudaMemcpyFromSymbol' is given no device variable
// error: cu:@allocation@: error: 'cudaMemcpyToSymbol' is given no device variable
#endif

__constant__ int weights[1];
__device__ int table[1] = {answer};
__device__ const int fixed[1] = {answer};

__global__ void first(const int* in, int* out) { *out = *in; }
__global__ void weigh(int* out) { *out = weights[0]; }

bool is_set() {
  int* out = output();
  weigh<<<1, 1>>>(out);
  return has_answer(out);
}

void set() { cudaMemcpyToSymbol(weights, &answer, sizeof answer); }

template <class T>
int* address_of(T& variable) {
  void* address = nullptr;
  cudaGetSymbolAddress(&address, variable);
  return static_cast<int*>(address);
}

bool by_a_range() {
  EITHER(for (int& each : weights) each = answer, set());  // range
  return is_set();
}

bool by_copy() {
  EITHER(std::copy(&answer, &answer + 1, weights), set());  // copy
  return is_set();
}

bool by_memset() {
  EITHER(std::memset(weights, answer, 1), set());  // memset
  return is_set();
}

inline void assign(int* target) { *target = answer; }

bool in_a_helper() {
  EITHER(assign(weights), set());  // helper
  return is_set();
}

bool given_to_a_kernel() {
  int* out = output();
  first<<<1, 1>>>(EITHER(table, address_of(table)), out);  // kernel
  return has_answer(out);
}

bool constant_given_to_a_kernel() {
  int* out = output();
  first<<<1, 1>>>(EITHER(fixed, address_of(fixed)), out);  // constant
  return has_answer(out);
}

bool copied_into() {
  int* target = EITHER(weights, address_of(weights));
  cudaMemcpy(target, &answer, sizeof answer, cudaMemcpyHostToDevice);  // into
  return is_set();
}

bool copied_out_of() { return has_answer(EITHER(table, address_of(table))); }  // out of

bool by_its_address() {
  cudaMemcpyToSymbol(EITHER(&weights, weights), &answer, sizeof answer);  // address
  return is_set();
}

bool by_its_name() {
  int got = 0;
  cudaMemcpyFromSymbol(&got, EITHER("table", table), sizeof got);  // name
  return got == answer;
}

bool by_its_device_address() {
  const void* target = EITHER(address_of(weights), weights);
  cudaMemcpyToSymbol(target, &answer, sizeof answer);  // allocation
  return is_set();
}

int main() {
  return run_cases({by_a_range, by_copy, by_memset, in_a_helper, given_to_a_kernel,
                    constant_given_to_a_kernel, copied_into, copied_out_of, by_its_address,
                    by_its_name, by_its_device_address});
}
