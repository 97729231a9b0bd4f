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

  // Marks those that it lists. An entry serves for one finding.
  void pass_over(std::vector<finding>& findings) const;

  // Each entry that none of them has, at its line.
  std::vector<note> stale_entries(const std::vector<finding>& findings) const;

  static void write(const std::filesystem::path& file, const std::vector<finding>& findings);

 private:
  std::filesystem::path file_;
  std::filesystem::path folder_;
  std::map<std::string, std::vector<int>> lines_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_OUTPUT_BASELINE_HPP
