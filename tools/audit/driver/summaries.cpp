#include "driver/summaries.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <map>

#include "checks/unjudged.hpp"
#include "output/build_report.hpp"
#include "output/text.hpp"
#include "read/source/comments.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<finding> against_baselines(const std::vector<unit_summary>& files,
                                       const options& given) {
  std::vector<finding> findings = distinct_findings(files);
  for (const baseline& each : given.baselines) each.suppress(findings);
  return findings;
}

}  // namespace

std::string text_of_source(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) ? read_file(file) : "";
}

unit_summary summary_for(const std::string& name, const options& given) {
  unit_summary file;
  file.name = name;
  file.settings = given.settings();
  for (const check* each : given.severity.enabled()) file.checks.emplace_back(each->name);
  for (const std::string& each : given.allowed) file.patterns.push_back({each});
  return file;
}

unit_summary unjudged_summary(const std::string& name, const std::runtime_error& error,
                              const options& given) {
  unit_summary file = summary_for(name, given);
  file.is_analysed = false;
  file.findings = {unjudged(name, error)};
  complete(file, given);
  return file;
}

std::vector<suppression> suppressions_in_files(const std::vector<std::string>& sources) {
  const std::vector<std::string_view> names = check_names();
  std::vector<suppression> all;
  for (const std::string& file : sources) {
    std::ranges::move(suppressions_in(text_of_source(file), file, names), std::back_inserter(all));
  }
  return all;
}

void complete(unit_summary& file, const options& given) {
  std::map<std::string, std::vector<std::string>> sources;
  for (finding& each : file.findings) {
    each.severity = given.severity.of(each.check);
    if (each.site.line <= 0) continue;
    const auto [lines, is_new] = sources.try_emplace(each.site.file);
    if (is_new) lines->second = code_by_line(text_of_source(each.site.file));
    const auto index = static_cast<std::size_t>(each.site.line - 1);
    each.code = index < lines->second.size() ? lines->second[index] : "";
  }
  bool has_relative_path = false;
  for_each_path(file,
                [&](const std::string& path) { has_relative_path |= !path.starts_with('/'); });
  file.folder = has_relative_path ? std::filesystem::current_path() : "";
}

std::string spelled_here(const std::string& folder, const std::string& path) {
  // The objects of a program have most of their paths in common.
  static std::map<std::filesystem::path, std::string> known;
  const auto [entry, is_new] = known.try_emplace(std::filesystem::path(folder) / path);
  if (is_new) {
    const std::filesystem::path real = real_path(entry->first);
    const std::filesystem::path relative = real.lexically_relative(std::filesystem::current_path());
    entry->second = relative.native().starts_with("..") ? real : relative;
  }
  return entry->second;
}

void respell_paths(unit_summary& file) {
  file.sources.clear();
  for_each_path(file, [&](std::string& path) { path = spelled_here(file.folder, path); });
}

bool conclude(const std::vector<unit_summary>& files, const options& given) {
  const std::vector<finding> findings = against_baselines(files, given);
  std::cerr << text_of(findings);
  for (const unit_summary& file : files) {
    for (const location& each : file.refuted) {
      std::cerr << line_at(each, "note",
                           "the warning here does not hold for " + file.name +
                               ", where a kernel can reach such an object");
    }
    if (file.over_budget.empty()) continue;
    const std::size_t more = file.over_budget.size() - 1;
    const note first =
        budget_note(file, file.over_budget.front() +
                              (more == 0 ? "" : " and " + counted(more, "other function")));
    std::cerr << line_at(first.where, "note", first.message);
  }
  throw_if_interrupted();
  return std::ranges::none_of(findings, &finding::is_error);
}

bool would_pass(const std::vector<unit_summary>& files, const options& given) {
  return std::ranges::none_of(against_baselines(files, given), &finding::is_error);
}

}  // namespace hstdev::audit
