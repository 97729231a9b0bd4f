// What an object carries: what the audit has found in one source, and what other files need to
// know.

#ifndef HSTDEV_AUDIT_MODEL_DOSSIER_HPP
#define HSTDEV_AUDIT_MODEL_DOSSIER_HPP

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/allowance.hpp"
#include "model/finding.hpp"

namespace hstdev::audit {

// One of --allow.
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

struct dossier {
  std::string name;      // of the source, or of the program for what its link has found
  std::string folder;    // where relative paths start; empty if there is none
  std::string settings;  // the options that it was judged with
  bool is_program = false;
  bool is_judged = true;
  std::string cause;                // why a C or C++ source is not
  std::vector<std::string> checks;  // those that were on
  std::size_t kernels = 0;
  std::vector<std::string> given_up;  // functions in which the points-to analysis ran out of budget
  std::vector<finding> findings;
  std::vector<pattern_use> patterns;
  std::vector<std::string> sources;  // those that were searched for allowances
  std::vector<allowance> allowances;

  std::vector<variable_copy> copies;
  bool can_be_miscalled = false;  // it has a stand-in or an open fault for other files to come to
  std::string encoded_outline;    // large, and seldom needed
  std::string packed_code;        // for the points-to analysis of the link
  std::vector<location> refuted;  // by a link: its objects' findings that stand there
  std::vector<unjudged_file> skipped;  // by a link: the inputs that it could not check

  friend auto fields_of(dossier& it) {
    return std::tie(it.name, it.folder, it.settings, it.is_program, it.is_judged, it.cause,
                    it.checks, it.kernels, it.given_up, it.findings, it.patterns, it.sources,
                    it.allowances, it.copies, it.can_be_miscalled, it.encoded_outline,
                    it.packed_code, it.refuted, it.skipped);
  }
};

// But for those in the outline.
void for_each_path(dossier& file, const std::function<void(std::string&)>& visit);

// Whether a report would show more of it than that it was judged.
bool has_news(const dossier& file);

// Such texts can be joined, as a partial link does.
std::string text_of(const std::vector<dossier>& files);

// Throws `unreadable` for those of another version of the audit: the form is no lasting one.
std::vector<dossier> dossiers_in(std::string_view text);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_MODEL_DOSSIER_HPP
