// Copies of memory, by the host's C library and by CUDA.

#pragma once

#include <string_view>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// A member of one of CUDA's structs, by its name for GCC and by its offset for clang.
struct cuda_member {
  cuda_member(std::initializer_list<std::string_view> names, std::int64_t offset);

  value address_in(context& run, const value& whole) const;
  value pointer_in(context& run, const value& whole) const;
  value enum_in(context& run, const value& whole) const;

  std::vector<ir::field> fields;
};

// `count` is in bytes. The target of a copy without a source gets `filler`.
void copy_bytes(context& run, const value& target, const value& source, const value& count);
void fill_bytes(context& run, const value& target, const value& filler, const value& count);

struct cuda_copy {
  value target;  // unset for an array
  value source;
  value count = value::unknown();
  bool target_is_on_device = false;
  bool source_is_on_device = false;

  // Checks and models a copy whose direction is a cudaMemcpyKind.
  void set_direction(const value& kind);
};

// `role` is one of those for a struct that describes a copy.
cuda_copy copy_described_by(context& run, argument role, const value& parameters);

void carry_out(context& run, const cuda_copy& copy, std::string_view function);

}  // namespace hstdev::audit
