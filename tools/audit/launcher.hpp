// Runs one compiler command under the audit.

#ifndef HSTDEV_AUDIT_LAUNCHER_HPP
#define HSTDEV_AUDIT_LAUNCHER_HPP

#include <string>
#include <vector>

namespace hstdev::audit {

struct options {
  bool warn_only = false;
  std::vector<std::string> allowed;
  std::vector<std::string> compiler;  // with its arguments, and perhaps after other launchers
};

// Returns the exit status. If it throws, or finds a fault, the command's products are gone.
int launch(const options& given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_LAUNCHER_HPP
