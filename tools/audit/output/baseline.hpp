// The findings that a project has accepted for now. docs/audit/adopting.md defines the format.

#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/finding.hpp"

namespace hstdev::audit {

// The finding's entry for a baseline in `folder`. It does not change when lines or the project
// move.
std::string entry_for(const finding& found, const std::filesystem::path& folder);

class baseline {
 public:
  // Throws `bad_input` with the line, if the file is malformed.
  explicit baseline(const std::filesystem::path& file);

  // Marks those that it lists. An entry serves for one finding. Returns a note for each entry that
  // none of them has.
  std::vector<note> suppress(std::vector<finding>& findings) const;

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
