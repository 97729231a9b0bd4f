#include "model/unit_summary.hpp"

#include <algorithm>
#include <iterator>

#include "util/codec.hpp"
#include "util/version.hpp"

namespace hstdev::audit {
namespace {

std::string summary_heading() {
  return "hstdev-audit summaries " + std::string(source_digest) + '\n';
}

void for_each_path(finding& found, const std::function<void(std::string&)>& visit) {
  // Without a line there is no path, but only the name that an object gives its source.
  const auto visit_place = [&](location& where) {
    if (where.line != 0) visit(where.file);
  };
  visit_place(found.where);
  visit_place(found.site);
  for (note& each : found.notes) visit_place(each.where);
}

}  // namespace

void for_each_path(unit_summary& file, const std::function<void(std::string&)>& visit) {
  const std::function if_any = [&](std::string& path) {
    if (!path.empty()) visit(path);
  };
  if_any(file.name);
  for (finding& each : file.findings) for_each_path(each, if_any);
  for (std::string& each : file.sources) if_any(each);
  for (suppression& each : file.suppressions) if_any(each.where.file);
  for (location& each : file.refuted) if_any(each.file);
  for (unjudged_file& each : file.skipped) if_any(each.name);
  for (variable_copy& copy : file.copies) {
    if_any(copy.declared_at.file);
    if_any(copy.set_at.file);
    for (finding& each : copy.reads) for_each_path(each, if_any);
  }
}

bool needs_sidecar(const unit_summary& file) {
  return !file.findings.empty() || !file.refuted.empty() || !file.skipped.empty() ||
         (file.is_program && !file.over_budget.empty()) ||
         std::ranges::any_of(file.patterns, &pattern_use::has_matched) ||
         std::ranges::any_of(file.suppressions, &suppression::is_used);
}

std::string text_of(const std::vector<unit_summary>& files) {
  return summary_heading() + encoded(files);
}

std::vector<unit_summary> summaries_in(std::string_view text) {
  std::vector<unit_summary> all;
  while (!text.empty()) {
    if (!skip(text, summary_heading()))
      throw unreadable("it is from another version of hstdev-audit");
    std::vector<unit_summary> part;
    decode(part, text);
    std::ranges::move(part, std::back_inserter(all));
  }
  return all;
}

}  // namespace hstdev::audit
