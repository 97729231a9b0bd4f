// The findings that a project has accepted for now. docs/adopting.md defines the format.

#ifndef HSTDEV_AUDIT_OUTPUT_BASELINE_HPP
#define HSTDEV_AUDIT_OUTPUT_BASELINE_HPP

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/finding.hpp"

namespace hstdev::audit {

// What stays of a finding when lines move, or the project does: its entry in a baseline in
// `folder`.
std::string entry_for(const finding& found, const std::filesystem::path& folder);

class baseline {
 public:
  // Throws `bad_input` with the line, if the file is malformed.
  explicit baseline(const std::filesystem::path& file);

  // Marks those that it lists. An entry serves for one finding. Returns a note for each entry that
  // none of them has.
  std::vector<note> pass_over(std::vector<finding>& findings) const;

  static void write(const std::filesystem::path& file, const std::vector<finding>& findings);

 private:
  struct entry {
    int line;
    std::string text;
  };

  // For each finding its entry, or null.
  std::vector<const entry*> match(const std::vector<finding>& findings) const;

  std::filesystem::path file_;
  std::filesystem::path folder_;
  std::multimap<std::string, entry> entries_;  // by their text without its formatting
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_OUTPUT_BASELINE_HPP
