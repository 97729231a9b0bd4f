// Runs the points-to analysis for the checks that subscribe to it, and has them word what it finds.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "flow/analysis.hpp"
#include "model/finding.hpp"

namespace hstdev::audit {

struct check;

class pointer_findings {
 public:
  // `code` must outlive this.
  pointer_findings(const linked_units& code, scope of, const std::vector<const check*>& checks);

  const global_facts& facts() const { return result_.facts; }

  // The names of the functions in which the analysis ran out of budget.
  std::vector<std::string> over_budget() const;

  // Each misuse once, but for those that `is_excused`.
  std::vector<finding> all(
      const std::function<bool(const misuse&, const check&)>& is_excused = {}) const;

 private:
  std::vector<const check*> subscribers_;
  analysis_result result_;
};

}  // namespace hstdev::audit
