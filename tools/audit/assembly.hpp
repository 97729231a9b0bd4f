// Reads the ELF assembly that GCC or clang writes. It knows nothing of CUDA.

#ifndef HSTDEV_AUDIT_ASSEMBLY_HPP
#define HSTDEV_AUDIT_ASSEMBLY_HPP

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "call_graph.hpp"

namespace hstdev::audit {

struct assembly {
  call_graph graph{side::host};
  std::unordered_map<const symbol*, std::string> strings;
  std::unordered_set<const symbol*> constants;
};

assembly read_assembly(std::string_view text, source_files& files);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_ASSEMBLY_HPP
