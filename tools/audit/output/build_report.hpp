// The findings and the counts of a whole build, from the summaries of its units.

#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/unit_summary.hpp"

namespace hstdev::audit {

// For one of those that the file has `over_budget`.
note budget_note(const unit_summary& file, const std::string& function);

// Each once, however many files have it, and at the highest of its levels.
std::vector<finding> distinct_findings(const std::vector<unit_summary>& files);

struct build_report {
  // The paths in `files` must have one spelling.
  build_report(const std::vector<unit_summary>& files, std::set<unjudged_file> without_summary);

  // Whether `unjudged` reports an error.
  bool has_failed_to_analyse() const;

  std::vector<finding> findings;
  std::map<std::string, std::size_t> kernels;  // of each source that was analysed
  std::set<std::string> checks;                // those that were on for some source
  std::set<unjudged_file> unjudged;
  std::set<note> over_budget;
  std::set<note> stale;  // patterns, comments and entries that match nothing
  bool has_baseline = false;
};

// The findings, the count for each check, and what was analysed.
std::string text_of(const build_report& all);

}  // namespace hstdev::audit
