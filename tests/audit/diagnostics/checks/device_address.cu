// Host code that touches device memory.

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <vector>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@read@: error: host code reads device memory \[device-address\]
// error: cases.hpp:[0-9]+: note: the address comes from 'cudaMalloc'
// error: cu:@write@: error: host code writes device memory
// error: cu:@member@: error: host code writes device memory
// error: cu:@helper@: error: host code reads device memory
// error: cu:@in helper@: note: used here
// error: cu:@memcpy@: error: host code reads device memory
// error: cu:@memset@: error: host code writes device memory
// error: cu:@fill@: error: host code writes device memory
// error: cu:@accumulate@: error: host code reads device memory
// error: cu:@vector@: error: host code reads device memory
// error: cu:@nested@: error: host code writes device memory
// error: cu:@pitched@: error: host code writes device memory
// error: cu:@symbol@: error: host code writes device memory
// error: cu:@owner@: error: host code reads device memory
// error: cu:@free@: error: host code frees device memory
#endif

template <class T = int>
T* allocated() {
  T* pinned = nullptr;
  cudaMallocHost(&pinned, sizeof(T));
  *pinned = {answer};
  return EITHER(on_device(*pinned), pinned);
}

struct mesh {
  int size;
  int* cells;
};

bool by_reading() { return *allocated() == answer; }  // read

bool by_writing() {
  int* block = allocated();
  for (int i = 0; i < getpid() && i < 1; ++i) block[i] = 0;  // write
  return true;
}

bool through_a_member() {
  allocated<mesh>()->size = 1;  // member
  return true;
}

int total(const int* first, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += first[i];  // in helper
  return sum;
}

bool in_a_helper() { return total(allocated(), 1) == answer; }  // helper

bool by_memcpy() {
  int got = 0;
  std::memcpy(&got, allocated(), sizeof got);  // memcpy
  return got == answer;
}

bool by_memset() {
  std::memset(allocated(), 0, sizeof(int));  // memset
  return true;
}

bool by_fill() {
  std::fill_n(allocated(), 1, 0);  // fill
  return true;
}

bool by_accumulate() {
  const int* block = allocated();
  return std::accumulate(block, block + 1, 0) == answer;  // accumulate
}

bool into_a_vector() {
  const int* block = allocated();
  return std::vector<int>(block, block + 1).front() == answer;  // vector
}

bool as_the_result_of_an_allocation() {
  return cudaMalloc(&allocated<mesh>()->cells, sizeof(int)) == cudaSuccess;  // nested
}

bool with_a_pitch() {
  int* rows = nullptr;
  std::size_t pitch = 0;
  cudaMallocPitch(&rows, &pitch, sizeof(int), 2);
  EITHER(*rows = 0, cudaMemset(rows, 0, sizeof(int)));  // pitched
  return true;
}

__device__ int counter;

bool of_a_variable() {
  void* address = nullptr;
  cudaGetSymbolAddress(&address, counter);
  EITHER(std::memset, cudaMemset)(address, 0, sizeof(int));  // symbol
  return true;
}

class buffer {
 public:
  buffer() : data_(allocated()) {}
  int operator[](int index) const { return data_[index]; }

 private:
  int* data_;
};

bool in_a_class() { return buffer()[0] == answer; }  // owner

bool by_freeing() {
  EITHER(std::free, cudaFree)(on_device(answer));  // free
  return true;
}

int main() {
  return run_cases({by_reading, by_writing, through_a_member, in_a_helper, by_memcpy, by_memset,
                    by_fill, by_accumulate, into_a_vector, as_the_result_of_an_allocation,
                    with_a_pitch, of_a_variable, in_a_class, by_freeing});
}
