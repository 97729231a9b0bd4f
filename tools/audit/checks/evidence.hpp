// All that a check can look at.

#ifndef HSTDEV_AUDIT_CHECKS_EVIDENCE_HPP
#define HSTDEV_AUDIT_CHECKS_EVIDENCE_HPP

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "checks/reach.hpp"
#include "flow/addresses.hpp"
#include "read/device/builtins.hpp"
#include "read/host/captures.hpp"
#include "read/host/debug_types.hpp"
#include "read/source/statements.hpp"

namespace hstdev::audit {

// What takes time to get, and is seldom needed. Only a program with a host can be asked.
class inquiry {
 public:
  inquiry() = default;
  inquiry(const inquiry&) = delete;
  inquiry& operator=(const inquiry&) = delete;
  virtual ~inquiry() = default;

  virtual const statements& host_source() = 0;
  virtual const statements& device_source(std::size_t pass) = 0;
  virtual const capture_lists& host_captures() = 0;

  // Each of these runs a compiler.
  virtual const host_types& host_layouts() = 0;
  virtual compiler_answer compile_for_device(std::size_t pass, const std::string& source) = 0;
};

class evidence {
 public:
  evidence(const reach& walked, inquiry& further) : reached(walked), ask(further) {}

  const reach& reached;
  inquiry& ask;

  const address_report& addresses() {
    if (!addresses_) addresses_ = trace_addresses(reached.whole(), reached.symbols());
    return *addresses_;
  }

  std::vector<const symbol*> functions_given_up() const {
    return addresses_ ? addresses_->given_up : std::vector<const symbol*>();
  }

 private:
  std::optional<address_report> addresses_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_EVIDENCE_HPP
