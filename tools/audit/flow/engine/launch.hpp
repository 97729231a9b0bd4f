// From the host's arguments into a kernel.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_LAUNCH_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_LAUNCH_HPP

#include "flow/engine/context.hpp"

namespace hstdev::audit {

// By <<<>>>, from the stub on the stack.
void launch_from_stub(context& run, argument_list given);

// As cudaLaunchKernel does. `given` starts with the kernel.
void launch_by_address(context& run, argument_list given);

// Tells the global facts which of the launched pointers were to memory that stays on the device.
void note_private_memory(context& run);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_LAUNCH_HPP
