// What a call means to a trace, as the name of the callee tells it.

#ifndef HSTDEV_AUDIT_FLOW_CALLEE_HPP
#define HSTDEV_AUDIT_FLOW_CALLEE_HPP

#include <optional>
#include <string_view>

#include "model/symbol.hpp"

namespace hstdev::audit {

enum class meaning : unsigned char {
  foreign,  // the user's, or a library's that the audit does not know: it may do anything
  body,     // the trace follows it
  library,  // of C or C++: it changes only what it is given

  allocates,       // returns host memory
  allocates_into,  // as posix_memalign
  frees,
  copies,  // as memcpy
  fills,   // as memset
  reads,   // through its first argument
  compares,
  returns_argument,
  gives_elements,  // of a standard container, as data() does

  runtime,  // any other function of CUDA
  allocates_on_device,
  allocates_shared,
  leaves_memory,  // as cudaFree
  pins,
  locates,  // asks where memory is, or moves it
  transfers,
  transfers_in_parts,  // as cudaMemcpy2D and cudaMemset
  copies_to_symbol,
  copies_from_symbol,
  finds_symbol,
  measures_symbol,
  launches,       // as cudaLaunchKernel
  launches_stub,  // nvcc's own, for <<<>>>

  touches,  // in device code: an atomic operation, on its first argument
};

struct callee_facts {
  meaning means = meaning::foreign;
  std::string_view name;  // as the source spells it, if it has a meaning of its own

  // In the standard library, CCCL or hstdev. These choose a side by type, and never by a flag.
  bool is_standard = false;

  // For a constructor of one of hstdev's views: the side that it says its memory is on.
  std::optional<side> view_of;
};

callee_facts facts_about(const symbol& callee);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_CALLEE_HPP
