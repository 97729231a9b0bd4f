// All that a check can look at.

#pragma once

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

// Facts that are costly to get and seldom needed. Those about the host need a unit with host code.
class source_queries {
 public:
  source_queries() = default;
  source_queries(const source_queries&) = delete;
  source_queries& operator=(const source_queries&) = delete;
  virtual ~source_queries() = default;

  virtual const statements& host_source() = 0;
  virtual const statements& device_source(std::size_t pass) = 0;
  virtual const capture_lists& host_captures() = 0;

  // Each of these runs a compiler.
  virtual const host_types& host_layouts() = 0;
  virtual compiler_answer compile_for_device(std::size_t pass, const std::string& source) = 0;
};

class check_context {
 public:
  check_context(const reach& walked, const lowered_unit& lowered, std::vector<const check*> enabled,
                source_queries& further)
      : reached(walked),
        checks(std::move(enabled)),
        ask(further),
        lowered_(lowered),
        code_({&lowered.code}),
        pointers_(code_, scope::unit, checks) {}

  const reach& reached;
  const std::vector<const check*> checks;
  source_queries& ask;

  const pointer_findings& pointers() const { return pointers_; }
  std::vector<finding> wrong_pointers();

  // The pointee types for which every launch passes device memory that is never copied.
  std::set<const type*> types_that_stay_on_device(const symbol& kernel);

 private:
  const lowered_unit& lowered_;
  linked_units code_;
  pointer_findings pointers_;
};

}  // namespace hstdev::audit
