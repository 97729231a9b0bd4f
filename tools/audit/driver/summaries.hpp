// Creates, completes and reports the summaries of units, whether from a compile, a cache or a link.

#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "driver/options.hpp"
#include "model/unit_summary.hpp"

namespace hstdev::audit {

// Empty if there is no such file, as a `#line` can name anything.
std::string text_of_source(const std::string& file);

// An empty summary that records the options.
unit_summary summary_for(const std::string& name, const options& given);
unit_summary unjudged_summary(const std::string& name, const std::runtime_error& error,
                              const options& given);

std::vector<suppression> suppressions_in_files(const std::vector<std::string>& sources);

// Adds the levels, each finding's line of code, and the folder that relative paths start from.
void complete(unit_summary& file, const options& given);

// A path that was relative to `folder`, in one spelling: relative, if it is in the working folder.
std::string spelled_here(const std::string& folder, const std::string& path);
void respell_paths(unit_summary& file);

// Prints the findings that no baseline lists, and returns whether none is an error.
bool conclude(const std::vector<unit_summary>& files, const options& given);
bool would_pass(const std::vector<unit_summary>& files, const options& given);

}  // namespace hstdev::audit
