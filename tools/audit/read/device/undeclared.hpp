// Resolves the names that device code uses and does not declare. The device has such a name only if
// the toolkit declares it, or if the compiler has it as a built-in.

#pragma once

#include <string_view>

#include "model/symbol.hpp"
#include "read/device/builtins.hpp"

namespace hstdev::audit {

// `preprocessed` is the source of `device`.
void resolve_undeclared(side_code& device, std::string_view preprocessed,
                        const device_compiler& compile);

}  // namespace hstdev::audit
