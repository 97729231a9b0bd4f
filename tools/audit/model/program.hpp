// The host's and the devices' code of one source file, as one program.

#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "model/symbol.hpp"

namespace hstdev::audit {

struct device_pass_code {
  side_code code;
  std::string architecture;  // such as compute_90
};

struct program {
  std::optional<side_code> host;  // none under -ptx, -cubin and the like
  std::deque<device_pass_code> devices;
  bool host_counts_bytes = false;  // its code gives the offsets of members, in place of their names
  bool is_relocatable = false;     // -rdc: other files can call its device functions
};

// Connects each kernel_stub to its kernels, and marks the host's references to device variables.
void connect_sides(program& whole);

// Where execution can enter the file. The host's come first, so that a kernel is reached from its
// launch if it has one.
std::vector<const symbol*> entry_points(const program& whole);

// Those, and each function that another file may call. Only the link can tell whether one does.
std::vector<const symbol*> all_entry_points(const program& whole);

// For a function of the host: whether the device has it too.
bool has_twin(const symbol& host, const program& whole);

}  // namespace hstdev::audit
