// What the points-to analysis tells the checks: each use of a pointer, and each misuse.

#pragma once

#include <string_view>
#include <vector>

#include "flow/domain/origin.hpp"
#include "flow/domain/value.hpp"

namespace hstdev::audit {

enum class access : unsigned char {
  read,
  write,
  call,
  host_view,  // a view is constructed over it
  device_view,
  gpu_library,  // a function of CUDA's has the GPU dereference it
  copy_from,    // by CUDA, in any direction
  copy_to,
  copy_on_device,  // it is the end of a copy that the direction says is the device's
  symbol,          // it has to be a device variable
  symbol_query,    // the same, but the program may only be asking whether it is
  free,            // this and all below free it
  free_device,
  free_pinned,
  free_async,
};

inline bool releases(access how) { return how >= access::free; }

// One use of a pointer, with one of its origins.
struct pointer_use {
  access how;
  side by;
  space in;
  bool is_through_this = false;  // which a lambda has captured

  bool dereferences() const { return how <= access::call; }
};

// A check subscribes to the analysis with one of these.
using misuse_test = bool (*)(const pointer_use&);

// A use for which every origin of the pointer is known, and wrong.
struct misuse {
  struct step {
    const definition* function;
    place where;

    friend auto operator<=>(const step&, const step&) = default;
  };

  std::size_t subscriber;  // its index among the subscribed checks
  pointer_use use;
  object_origin from;
  object_id object;
  tick born;                // when the address was taken
  std::vector<step> chain;  // from the use out to the function that has taken the address
  const definition* kernel = nullptr;
  std::string_view via{};  // the kernel's parameter or member, or the function that is given it

  bool is_settled = false;        // it is wrong whenever the last line of the chain runs
  bool is_behind_a_flag = false;  // in that function
  bool reaches_pageable = false;  // there the GPU is known to reach all of the host's memory
};

}  // namespace hstdev::audit
