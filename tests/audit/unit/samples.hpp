// Small files in the form that nvcc writes for the device, and ways to look at what is read.

#ifndef HSTDEV_TESTS_AUDIT_SAMPLES_HPP
#define HSTDEV_TESTS_AUDIT_SAMPLES_HPP

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <vector>

#include "checks/trace.hpp"
#include "driver/cuda_source.hpp"
#include "read/device/device_reader.hpp"
#include "read/device/undeclared.hpp"
#include "util/text.hpp"

namespace hstdev::audit::tests {

using Catch::Matchers::ContainsSubstring;
using lines = std::vector<std::string>;

inline source_files& files() {
  static source_files all("main.cu", "main.cu", {"/toolkit"});
  return all;
}

inline const std::string end_of_declarations = "\n#include \"common_functions.h\"\n";
inline const std::string stub_of_one_kernel = "__cudaRegisterEntry(handle, k, k, -1);";

// A device file with these definitions, and then the kernel `k` with this body.
inline std::string device_file(const std::string& definitions, const std::string& body) {
  return "typedef char __nv_bool;" + end_of_declarations + definitions +
         "\n# 1 \"main.cu\"\n__global__ __var_used__ void k(int x){\n{\n" + body + "\n}}\n";
}

inline side_code device_with(const std::string& definitions, const std::string& body) {
  return read_device_code(device_file(definitions, body), stub_of_one_kernel, files());
}

// For device code whose undeclared names are all mangled.
inline void settle(side_code& device) {
  resolve_undeclared(device, "", [](const std::string&) -> compiler_answer {
    throw unreadable("there is no compiler to ask");
  });
}

// These files have no source, and so nothing in one differs between the passes.
class no_sources final : public source_queries {
 public:
  const statements& host_source() override { return none_; }
  const statements& device_source(std::size_t /*pass*/) override { return none_; }
  const capture_lists& host_captures() override { return no_captures_; }
  const host_types& host_layouts() override { throw unreadable("there is no compiler to ask"); }
  compiler_answer compile_for_device(std::size_t /*pass*/, const std::string& /*probe*/) override {
    throw unreadable("there is no compiler to ask");
  }

 private:
  statements none_;
  capture_lists no_captures_;
};

inline std::vector<finding> findings_in(const program& whole, const lines& allowed = {}) {
  const reach reached(whole, entry_points(whole), allowed);
  no_sources further;
  const lowered_unit lowered = lower_reached(reached);
  check_context known(reached, lowered, {all_checks.begin(), all_checks.end()}, further);
  std::vector<suppression> none;
  return run_checks(known, none);
}

inline std::string replaced(std::string text, std::string_view part, std::string_view by) {
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + by.size())) {
    text.replace(at, part.size(), by);
  }
  return text;
}

inline lines targets_of(const symbol& from) {
  lines names;
  for (const reference& to : from.references) names.push_back(to.target->name);
  return names;
}

}  // namespace hstdev::audit::tests

#endif  // HSTDEV_TESTS_AUDIT_SAMPLES_HPP
