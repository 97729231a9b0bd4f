// Finds the references that go to the wrong side, and how the program comes to each.

#ifndef HSTDEV_AUDIT_FAULTS_HPP
#define HSTDEV_AUDIT_FAULTS_HPP

#include <string>
#include <vector>

#include "program.hpp"

namespace hstdev::audit {

enum class fault_kind : unsigned char {
  host_function_called,
  host_function_address,
  device_function_called,
  device_function_address,
  device_lambda_called,
  device_variable,
  missing_kernel,
  host_only_type,
  device_only_type,
  three_way_comparison,
  host_view_element,
  device_view_element,
  long_double_element,
};

// One reference, with the function that makes it.
struct frame {
  const symbol* function;
  const reference* made;

  place where() const { return made->where; }
};

struct fault {
  fault_kind kind;
  std::vector<frame> chain;  // from the wrong reference out to an entry point

  const symbol& culprit() const { return *chain.front().made->target; }
};

// A fault inside a library counts once for each of the user's lines that leads to it. Callees whose
// names match one of the shell patterns in `allowed` are passed over, with all that they call.
std::vector<fault> find_faults(const program& code, const std::vector<std::string>& allowed);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FAULTS_HPP
