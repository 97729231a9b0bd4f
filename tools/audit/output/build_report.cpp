#include "output/build_report.hpp"

#include <algorithm>
#include <tuple>

#include "checks/check.hpp"
#include "output/text.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::set<note> unused_suppressions(const std::vector<unit_summary>& files) {
  std::map<note, bool> is_used;
  for (const unit_summary& file : files) {
    if (!file.is_analysed) continue;
    for (const pattern_use& each : file.patterns) {
      is_used[{{}, "the pattern " + in_quotes(each.pattern) + " matches nothing"}] |=
          each.has_matched;
    }
    for (const suppression& each : file.suppressions) {
      if (std::ranges::count(file.checks, each.check) == 0) continue;
      is_used[{each.where, "hstdev-allow(" + each.check + ") matches nothing"}] |= each.is_used;
    }
  }
  std::set<note> unused;
  for (const auto& [each, has_use] : is_used) {
    if (!has_use) unused.insert(each);
  }
  return unused;
}

std::string counts_of(const build_report& all) {
  std::string text = column("Check", 17) + column("Errors", 8) + "Warnings" +
                     (all.has_baseline ? "  In the baseline\n" : "\n");
  for (const check* each : all_checks) {
    const auto count = [&](auto is_counted) {
      return std::to_string(std::ranges::count_if(all.findings, [&](const finding& found) {
        return found.check == each->name && is_counted(found);
      }));
    };
    text += column(each->name, 17);
    if (!all.checks.contains(std::string(each->name)) && each != &unjudged_check) {
      text += "off\n";
      continue;
    }
    const std::string warnings =
        count([](const finding& it) { return it.is_shown() && !it.is_error(); });
    text += column(count([](const finding& it) { return it.is_error(); }), 8);
    text += all.has_baseline
                ? column(warnings, 10) + count([](const finding& it) { return it.is_in_baseline; })
                : warnings;
    text += '\n';
  }
  return text;
}

}  // namespace

note budget_note(const unit_summary& file, const std::string& function) {
  return {{file.name},
          "the pointer analysis has run out of its budget in " + function +
              ", and may miss faults there"};
}

std::vector<finding> distinct_findings(const std::vector<unit_summary>& files) {
  const auto identity_of = [](const finding& it) {
    // Without a line, only the notes tell two apart.
    return std::tuple(it.where, it.site, it.message, it.check, it.culprit,
                      it.site.line == 0 ? it.notes : std::vector<note>());
  };
  std::map<decltype(identity_of({})), finding> all;
  for (const unit_summary& file : files) {
    for (const finding& each : file.findings) {
      finding& known = all.try_emplace(identity_of(each), each).first->second;
      known.severity = std::max(known.severity, each.severity);
    }
  }
  std::vector<finding> findings;
  findings.reserve(all.size());
  for (auto& [key, each] : all) findings.push_back(std::move(each));
  return findings;
}

build_report::build_report(const std::vector<unit_summary>& files,
                           std::set<unjudged_file> without_summary)
    : findings(distinct_findings(files)),
      unjudged(std::move(without_summary)),
      stale(unused_suppressions(files)) {
  for (const unit_summary& file : files) {
    std::erase_if(findings, [&](const finding& each) {
      return !each.assumed_class.empty() && std::ranges::count(file.refuted, each.where) > 0;
    });
    unjudged.insert(file.skipped.begin(), file.skipped.end());
    if (!file.is_analysed) {
      unjudged.insert(
          {file.name, file.findings.empty() ? file.cause : file.findings.front().message});
      continue;
    }
    checks.insert(file.checks.begin(), file.checks.end());
    if (!file.is_program) kernels[file.name] = std::max(kernels[file.name], file.kernels);
    for (const std::string& each : file.over_budget) {
      over_budget.insert(budget_note(file, each));
    }
  }
}

bool build_report::has_failed_to_analyse() const {
  return std::ranges::any_of(findings, [](const finding& each) {
    return each.check == unjudged_check.name && each.is_error();
  });
}

std::string text_of(const build_report& all) {
  std::string text = text_of(all.findings);
  for (const note& each : all.stale) text += line_at(each.where, "note", each.message);
  for (const note& each : all.over_budget) text += line_at(each.where, "note", each.message);
  if (!text.empty()) text += '\n';

  std::size_t kernels = 0;
  for (const auto& [name, count] : all.kernels) kernels += count;
  text += counts_of(all) + "\nJudged: " + counted(all.kernels.size(), "file") + " with " +
          counted(kernels, "kernel") + "\nNot judged: " + counted(all.unjudged.size(), "file") +
          '\n';
  for (const auto& [name, cause] : all.unjudged)
    text.append("  ").append(name).append(": ").append(cause) += '\n';
  return text;
}

}  // namespace hstdev::audit
