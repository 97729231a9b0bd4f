// All that a check can look at.

#ifndef HSTDEV_AUDIT_CHECKS_EVIDENCE_HPP
#define HSTDEV_AUDIT_CHECKS_EVIDENCE_HPP

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/pointer_findings.hpp"
#include "checks/reach.hpp"
#include "flow/ir/lowering.hpp"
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
  evidence(const reach& walked, const lowered_unit& lowered, std::vector<const check*> enabled,
           inquiry& further)
      : reached(walked),
        checks(std::move(enabled)),
        ask(further),
        lowered_(lowered),
        code_({&lowered.code}),
        pointers_(code_, scope::unit, checks) {}

  const reach& reached;
  const std::vector<const check*> checks;
  inquiry& ask;

  const pointer_findings& pointers() const { return pointers_; }
  std::vector<finding> wrong_pointers();

  // Those that each launch's pointers to them lead to device memory which is never copied.
  std::set<const type*> types_that_stay_on_device(const symbol& kernel);

 private:
  const lowered_unit& lowered_;
  linked_units code_;
  pointer_findings pointers_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_EVIDENCE_HPP
