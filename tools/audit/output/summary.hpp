// What many dossiers come to together.

#ifndef HSTDEV_AUDIT_OUTPUT_SUMMARY_HPP
#define HSTDEV_AUDIT_OUTPUT_SUMMARY_HPP

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/dossier.hpp"

namespace hstdev::audit {

// For one of those that the file has `given_up`.
note budget_note(const dossier& file, const std::string& function);

// Each once, however many files have it, and at the highest of its levels.
std::vector<finding> distinct_findings(const std::vector<dossier>& files);

struct summary {
  // The paths in `files` must be comparable.
  summary(const std::vector<dossier>& files, std::set<unjudged_file> without_dossier);

  // Whether `unjudged` reports an error.
  bool has_failed_to_judge() const;

  std::vector<finding> findings;
  std::map<std::string, std::size_t> kernels;  // of each source that was judged
  std::set<std::string> checks;                // those that were on for some source
  std::set<unjudged_file> unjudged;
  std::set<note> given_up;
  std::set<note> stale;  // patterns, comments and entries that match nothing
  bool has_baseline = false;
};

// The findings, the count for each check, and what was judged.
std::string text_of(const summary& all);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_OUTPUT_SUMMARY_HPP
