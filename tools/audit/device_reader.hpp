// Reads a .cudafe1.gpu file: the device code of one architecture, lowered to C and not optimised.

#ifndef HSTDEV_AUDIT_DEVICE_READER_HPP
#define HSTDEV_AUDIT_DEVICE_READER_HPP

#include <string_view>

#include "call_graph.hpp"

namespace hstdev::audit {

// Every device function is declared in the file, so a C++ function that it only mentions is a
// host_function. A C name that it only mentions stays undefined, since it may be a built-in.
// `stub` is the .cudafe1.stub.c of the same pass.
call_graph read_device_code(std::string_view text, std::string_view stub, source_files& files);

// Settles those C names by the preprocessed source: a host_function is one that it declares, and
// never for the device.
void find_host_c_functions(call_graph& device, std::string_view preprocessed);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DEVICE_READER_HPP
