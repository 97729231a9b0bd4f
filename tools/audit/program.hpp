// The host's and the devices' code of one source file, as one program.

#ifndef HSTDEV_AUDIT_PROGRAM_HPP
#define HSTDEV_AUDIT_PROGRAM_HPP

#include <deque>
#include <optional>
#include <vector>

#include "call_graph.hpp"

namespace hstdev::audit {

struct program {
  std::optional<call_graph> host;  // none under -ptx, -cubin and the like
  std::deque<call_graph> devices;  // one for each architecture
  bool is_relocatable = false;     // -rdc: other files can call its device functions
};

// Leads each kernel_stub to its kernels, and tells the host of the device's variables.
void connect_sides(program& code);

// Where execution can enter the file. The host's come first, so that a kernel is reached from its
// launch if it has one.
std::vector<const symbol*> entry_points(const program& code);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_PROGRAM_HPP
