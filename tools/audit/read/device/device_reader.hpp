// Reads a .cudafe1.gpu file: the device code of one architecture, lowered to C and not optimised.

#pragma once

#include <string>
#include <string_view>

#include "model/symbol.hpp"

namespace hstdev::audit {

// The file declares all that the source has for the device. Any other name is left `undeclared`.
// `stub` is the .cudafe1.stub.c of the same pass.
side_code read_device_code(std::string text, std::string_view stub, source_files& files);

}  // namespace hstdev::audit
