// A translation unit's summary, which its object holds: the findings, and what the link needs.

#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/finding.hpp"
#include "model/suppression.hpp"

namespace hstdev::audit {

// A pattern of --allow, and whether it has matched.
struct pattern_use {
  std::string pattern;
  bool has_matched = false;

  friend auto fields_of(pattern_use& it) { return std::tie(it.pattern, it.has_matched); }
};

// A file's own copy of a device variable. It is either set, or read and never set.
struct variable_copy {
  std::string name;
  location declared_at;
  bool is_extern = false;
  location set_at;
  std::vector<finding> reads;

  friend auto fields_of(variable_copy& it) {
    return std::tie(it.name, it.declared_at, it.is_extern, it.set_at, it.reads);
  }
};

// A file that the audit has not looked into.
struct unjudged_file {
  std::string name;
  std::string cause;

  friend auto operator<=>(const unjudged_file&, const unjudged_file&) = default;
  friend auto fields_of(unjudged_file& it) { return std::tie(it.name, it.cause); }
};

inline constexpr const char* compiled_without_audit = "it was compiled without the audit";

struct unit_summary {
  std::string name;      // of the source, or of the program for what its link has found
  std::string folder;    // where relative paths start; empty if there is none
  std::string settings;  // the options that it was analysed with
  bool is_program = false;
  bool is_analysed = true;
  std::string cause;                // why a C or C++ source was not analysed
  std::vector<std::string> checks;  // those that were on
  std::size_t kernels = 0;
  std::vector<std::string>
      over_budget;  // functions in which the points-to analysis ran out of budget
  std::vector<finding> findings;
  std::vector<pattern_use> patterns;
  std::vector<std::string> sources;  // the files that were searched for suppressions
  std::vector<suppression> suppressions;

  std::vector<variable_copy> copies;
  bool can_be_miscalled = false;   // a call from another file can reach a host stub or a fault here
  std::string encoded_call_graph;  // large, and seldom needed
  std::string packed_code;         // for the points-to analysis of the link
  std::vector<location> refuted;  // from a link: the places of its objects' findings that are false
  std::vector<unjudged_file> skipped;  // by a link: the inputs that it could not check

  friend auto fields_of(unit_summary& it) {
    return std::tie(it.name, it.folder, it.settings, it.is_program, it.is_analysed, it.cause,
                    it.checks, it.kernels, it.over_budget, it.findings, it.patterns, it.sources,
                    it.suppressions, it.copies, it.can_be_miscalled, it.encoded_call_graph,
                    it.packed_code, it.refuted, it.skipped);
  }
};

// Visits each path, except those in the call graph.
void for_each_path(unit_summary& file, const std::function<void(std::string&)>& visit);

// Whether it has anything for the report. Without an object, only a sidecar file can keep that.
bool needs_sidecar(const unit_summary& file);

// Such texts can be joined, as a partial link does.
std::string text_of(const std::vector<unit_summary>& files);

// Throws `unreadable` for those of another version of the audit, as the format is not stable.
std::vector<unit_summary> summaries_in(std::string_view text);

}  // namespace hstdev::audit
