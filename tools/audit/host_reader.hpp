// Reads the unoptimised assembly of the marked host source.

#ifndef HSTDEV_AUDIT_HOST_READER_HPP
#define HSTDEV_AUDIT_HOST_READER_HPP

#include <string_view>

#include "call_graph.hpp"

namespace hstdev::audit {

call_graph read_host_code(std::string_view assembly, source_files& files);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_HOST_READER_HPP
