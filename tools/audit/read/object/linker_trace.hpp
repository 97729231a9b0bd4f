// Learns from the linker which objects a program is made of.

#ifndef HSTDEV_AUDIT_READ_OBJECT_LINKER_TRACE_HPP
#define HSTDEV_AUDIT_READ_OBJECT_LINKER_TRACE_HPP

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "util/objects.hpp"

namespace hstdev::audit {

// Only when it is asked twice does GNU ld name the members that it takes from an archive.
inline constexpr std::array trace_options{"-Xlinker", "--trace", "-Xlinker", "--trace"};

struct traced_input {
  std::string file;
  std::string member;  // if it is an archive
};

struct linker_trace {
  std::vector<traced_input> inputs;
  std::string other_output;
};

linker_trace read_linker_trace(std::string_view output);

// In the linker's order, and without shared libraries.
std::vector<object_file> objects_taken(const std::vector<traced_input>& inputs);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_OBJECT_LINKER_TRACE_HPP
