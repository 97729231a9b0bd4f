// Memory that goes to a function which cannot release it.

#include <cstdlib>
#include <memory>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@pageable as device@: error: 'cudaFree' cannot release host memory \[wrong-free\]
// error: cu:@pinned as device@: error: 'cudaFree' cannot release pinned memory
// error: cu:@pageable as pinned@: error: 'cudaFreeHost' cannot release host memory
// error: cu:@device as pinned@: error: 'cudaFreeHost' cannot release device memory
// error: cu:@managed as pinned@: error: 'cudaFreeHost' cannot release managed memory
// error: cu:@managed as async@: error: 'cudaFreeAsync' cannot release managed memory
// error: cu:@pageable as async@: error: 'cudaFreeAsync' cannot release host memory
// error: cu:@pinned as pageable@: error: 'free' cannot release pinned memory
// error: cu:@managed as pageable@: error: 'free' cannot release managed memory
// error: cu:@deleter@: error: 'cudaFree' cannot release pinned memory
// error: cu:@first owner@: error: 'cudaFree' cannot release pinned memory
// error: cu:@last owner@: error: 'cudaFree' cannot release pinned memory
// error: cu:@delete@: error: 'delete' cannot release managed memory
#endif

void* pageable() { return std::malloc(sizeof(int)); }
void* device() { return output(); }

void* pinned() {
  void* made = nullptr;
  cudaMallocHost(&made, sizeof(int));
  return made;
}

void* managed() {
  void* made = nullptr;
  cudaMallocManaged(&made, sizeof(int));
  return made;
}

void* pooled() {
  void* made = nullptr;
  cudaMallocAsync(&made, sizeof(int), nullptr);
  return made;
}

bool pageable_as_device() {
  return cudaFree(EITHER(pageable, device)()) == cudaSuccess;  // pageable as device
}

bool pinned_as_device() {
  return cudaFree(EITHER(pinned, managed)()) == cudaSuccess;  // pinned as device
}

bool pageable_as_pinned() {
  return cudaFreeHost(EITHER(pageable, pinned)()) == cudaSuccess;  // pageable as pinned
}

bool device_as_pinned() {
  return cudaFreeHost(EITHER(device, pinned)()) == cudaSuccess;  // device as pinned
}

bool managed_as_pinned() {
  return cudaFreeHost(EITHER(managed, pinned)()) == cudaSuccess;  // managed as pinned
}

bool managed_as_async() {
  return cudaFreeAsync(EITHER(managed, device)(), nullptr) == cudaSuccess;  // managed as async
}

bool pageable_as_async() {
  return cudaFreeAsync(EITHER(pageable, pooled)(), nullptr) == cudaSuccess;  // pageable as async
}

bool pinned_as_pageable() {
  std::free(EITHER(pinned, pageable)());  // pinned as pageable
  return true;
}

bool managed_as_pageable() {
  std::free(EITHER(managed, pageable)());  // managed as pageable
  return true;
}

bool in_a_deleter() {
  std::unique_ptr<void, cudaError_t (*)(void*)> owner(pinned(), EITHER(cudaFree, cudaFreeHost));
  owner.reset();  // deleter
  return cudaGetLastError() == cudaSuccess;
}

bool in_a_shared_deleter() {
  std::shared_ptr<void> owner(pinned(), [](void* it) { EITHER(cudaFree, cudaFreeHost)(it); });
  std::shared_ptr<void> other = owner;
  owner.reset();  // first owner
  other.reset();  // last owner
  return cudaGetLastError() == cudaSuccess;
}

bool by_delete() {
  delete EITHER(static_cast<int*>(managed()), new int);  // delete
  return true;
}

int main() {
  return run_cases({pageable_as_device, pinned_as_device, pageable_as_pinned, device_as_pinned,
                    managed_as_pinned, managed_as_async, pageable_as_async, pinned_as_pageable,
                    managed_as_pageable, in_a_deleter, in_a_shared_deleter, by_delete});
}
