// Small files in the forms that nvcc and the host compilers write, and ways to look at a graph.

#ifndef HSTDEV_TESTS_AUDIT_SAMPLES_HPP
#define HSTDEV_TESTS_AUDIT_SAMPLES_HPP

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <vector>

#include "audit/device_reader.hpp"
#include "audit/host_reader.hpp"
#include "audit/text.hpp"

namespace hstdev::audit::tests {

using Catch::Matchers::ContainsSubstring;
using lines = std::vector<std::string>;

inline source_files& files() {
  static source_files all("main.cu", {"/toolkit"});
  return all;
}

inline const std::string end_of_declarations = "\n#include \"common_functions.h\"\n";
inline const std::string stub_of_one_kernel = "__cudaRegisterEntry(handle, k, k, -1);";

// A device file with these definitions, and then the kernel `k` with this body.
inline std::string device_file(const std::string& definitions, const std::string& body) {
  return "typedef char __nv_bool;" + end_of_declarations + definitions +
         "\n# 1 \"main.cu\"\n__global__ __var_used__ void k(int x){\n{\n" + body + "\n}}\n";
}

inline call_graph device_with(const std::string& definitions, const std::string& body) {
  return read_device_code(device_file(definitions, body), stub_of_one_kernel, files());
}

inline std::string host_function(const std::string& name, const std::string& body) {
  return "\t.text\n\t.type\t" + name + ", @function\n" + name + ":\n" + body +
         "\n\tret\n\t.size\t" + name + ", .-" + name + "\n";
}

// A host file with this code, and with these instructions in nvcc's callback.
inline std::string host_file(const std::string& code, const std::string& registrations = "") {
  return "\t.file 1 \"main.cu\"\n" + code +
         host_function("_ZL31__nv_cudaEntityRegisterCallbackPPv",
                       "\tcall\t_ZL37__nv_save_fatbinhandle_for_managed_rtPPv\n" + registrations) +
         "\t.section\t.note.GNU-stack,\"\",@progbits\n";
}

inline lines targets_of(const symbol& from) {
  lines names;
  for (const reference& to : from.references) names.push_back(to.target->name);
  return names;
}

}  // namespace hstdev::audit::tests

#endif  // HSTDEV_TESTS_AUDIT_SAMPLES_HPP
