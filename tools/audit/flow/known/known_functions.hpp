// What the functions of CUDA, its libraries and the host's libraries do with their arguments: one
// table, with a role for each argument.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

enum class argument : unsigned char {
  _,  // no pointer, or one that is neither dereferenced nor kept; so are all after the last role

  // What the caller's side dereferences.
  reads,
  writes,   // and all that follows it
  sets,     // one number or pointer
  format,   // of printf: each later argument for a %s is read
  outputs,  // of scanf: this and each later argument is set
  updates,  // atomically, with the next argument
  escapes,  // it may be kept, and called if it is a function

  // What the GPU dereferences.
  gpu_reads,
  gpu_writes,
  gpu_matrices,  // an array of pointers, each of which is dereferenced too
  gpu_pitched,   // a cudaPitchedPtr

  // It receives new memory.
  new_host,
  new_device,
  new_managed,
  new_pinned,
  new_pitched,    // as a cudaPitchedPtr
  new_from_pool,  // of the kind that the handle has

  // It is released as by free, cudaFree, cudaFreeHost and cudaFreeAsync.
  frees,
  frees_device,
  frees_pinned,
  frees_async,

  registers,  // it is pinned
  queries,    // the program asks where this memory is, so it may be anywhere

  // The two ends of a copy, and what goes with them.
  target,  // of memcpy
  source,
  filler,       // of memset
  cuda_target,  // the direction says whether it has to be the device's
  cuda_source,
  device_target,
  device_source,
  symbol_target,
  symbol_source,
  bytes,
  symbol_offset,
  direction,
  copy_3d,  // a cudaMemcpy3DParms
  peer_copy_3d,
  driver_copy_2d,  // a CUDA_MEMCPY2D
  driver_copy_3d,

  symbol,          // a device variable
  symbol_address,  // it receives the address of that

  // A library's handle, a generator or a pool. It is either for the host's memory or the GPU's.
  handle,
  new_host_handle,
  new_gpu_handle,
  new_pool,  // of the kind that the properties in the next argument say
  mode,      // 0 sets the handle to the host's memory, and 1 to the GPU's
  scalar,    // read where the handle says
  output,    // written there
  result,    // the same, but a handle for the host takes any memory

  // A descriptor of cuSPARSE, which holds pointers for the GPU.
  descriptor,
  new_descriptor,
  described,

  attribute_value,  // of the attribute in the next argument
  properties,       // a cudaDeviceProp
  exit_handler,     // it is called with the next argument when the program ends
  kernel,           // the address of its arguments' addresses follows
};

enum class returns : unsigned char {
  status,  // or a count: something that a program tests for errors
  anything,
  first_argument,
  host_memory,
  zeroed_memory,
  moved_memory,  // as realloc
  content,       // what the first argument points to
};

struct known_function {
  // Separated by blanks. Braces give alternatives, as in a shell. A C++ function has its qualified
  // name, and `*` stands for all members of a class.
  std::string_view names;
  std::vector<argument> arguments{};
  returns gives = returns::status;

  bool has(argument wanted) const { return std::ranges::count(arguments, wanted) > 0; }
};

std::span<const known_function> host_library_functions();
std::span<const known_function> cuda_functions();
std::span<const known_function> cuda_library_functions();
std::span<const known_function> device_functions();

std::vector<std::string> expanded_names(std::string_view names);

struct known_callee {
  const known_function* row = nullptr;
  std::string_view name;  // as the source spells it
  bool is_of_cuda = false;
};

known_callee find_known_function(const std::string& mangled, side runs_on);

}  // namespace hstdev::audit
