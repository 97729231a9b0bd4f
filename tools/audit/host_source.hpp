// Prepares the host's source for a second compile, whose assembly shows every call.

#ifndef HSTDEV_AUDIT_HOST_SOURCE_HPP
#define HSTDEV_AUDIT_HOST_SOURCE_HPP

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hstdev::audit {

// What the stand-in for a device function calls in the marked source.
inline constexpr std::string_view stand_in_marker = "hstdev_audit_stand_in";

// `source` is a .cudafe1.cpp file, and `stub` the .cudafe1.stub.c that it includes as `stub_name`.
// The result needs no compiled device code, so it serves after ptxas has failed too.
std::string marked_host_source(std::string source, std::string_view stub_name, std::string stub);

// `original`, nvcc's command for `source`, changed to turn `marked` into plain `assembly`.
std::vector<std::string> assembly_command(const std::vector<std::string>& original,
                                          const std::filesystem::path& source,
                                          const std::filesystem::path& marked,
                                          const std::filesystem::path& assembly);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_HOST_SOURCE_HPP
