// From the host's arguments into a kernel.

#pragma once

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// A launch by <<<>>>, whose stub is on the stack.
void launch_from_stub(context& run, argument_list given);

// As cudaLaunchKernel does. `given` starts with the kernel.
void launch_by_address(context& run, argument_list given);

// Tells the global facts which of the launched pointers were to memory that stays on the device.
void note_private_memory(context& run);

}  // namespace hstdev::audit
