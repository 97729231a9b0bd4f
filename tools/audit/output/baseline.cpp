#include "output/baseline.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "checks/check.hpp"
#include "read/source/comments.hpp"
#include "util/encoding.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view baseline_heading = "hstdev-audit baseline, version ";
constexpr std::string_view baseline_version = "1";

std::string escaped_field(std::string_view text) {
  std::string field;
  for (const char c : text) {
    field +=
        static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? "\\x" + hex_of(c) : std::string(1, c);
  }
  return field;
}

// The compilers number a function's lambdas, so a new lambda would rename those below it.
std::string without_lambda_numbers(std::string_view message) {
  std::string text;
  for (int depth = 0; !message.empty();) {
    const bool opens_tag =
        text.ends_with("__nv_dl_tag") || text.ends_with("__nv_dl_trailing_return_tag");
    if (message.front() == '<' && (depth > 0 || opens_tag)) ++depth;
    if (message.front() == '>' && depth > 0) --depth;
    const std::size_t digits = message.find_first_not_of("0123456789");
    if (digits > 0 && (text.ends_with('#') || (depth > 0 && text.ends_with(' ')))) {
      take(message, digits);
      text += 'N';
    } else {
      text += take(message, 1);
    }
  }
  return text;
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return real_path(file.parent_path());
}

bool can_be_listed(const finding& found) {
  return found.check != unjudged_check.name && found.severity != level::off;
}

// Drops what an editor or clang-format may change. The latter also splits string literals, and
// moves the backslashes of a macro.
std::string without_formatting(std::string_view text) {
  std::string rest = as_utf8(after_prefix(text, "\xef\xbb\xbf"));
  std::erase_if(rest, [](char c) { return is_space(c) || c == '\\' || c == '"'; });
  return rest;
}

// Whether `code`, which was one line when the baseline was written, is still in the source and
// overlaps the line of `site`.
bool stands_at(const location& site, std::string_view code) {
  if (code.empty() || site.line <= 0 || !std::filesystem::is_regular_file(site.file)) return false;
  std::string source;
  std::size_t start = 0;
  std::size_t end = 0;
  int number = 0;
  for (const std::string& line : code_by_line(read_file(site.file))) {
    if (++number == site.line) start = source.size();
    source += without_formatting(escaped_field(line));
    if (number == site.line) end = source.size();
  }
  return source.find(code, start < code.size() ? 0 : start - code.size() + 1) < end;
}

// An editor may have put spaces in place of the tabs.
void require_entry(std::string_view line, const std::filesystem::path& file, int number) {
  const std::size_t tabs = count_of("\t", line);
  if (std::ranges::any_of(all_checks, [&](const check* each) {
        return tabs == 0 && contains(line, ' ' + std::string(each->name) + ' ');
      }))
    return;
  if (tabs < 2 || tabs > 3 || contains(line, "\t\t")) {
    throw bad_input(file, number,
                    "an entry is a file, a check, a message and the code, with tabs between them");
  }
  if (const std::string_view name = before(after(line, "\t"), "\t");
      std::ranges::count(all_checks, name, &check::name) == 0) {
    throw bad_input(file, number, in_quotes(escaped_field(name)) + " is no check");
  }
}

void require_heading(std::string_view line, const std::filesystem::path& file, int number) {
  if (!skip(line, baseline_heading)) {
    throw bad_input(file, number,
                    "a baseline starts with " +
                        in_quotes(std::string(baseline_heading).append(baseline_version)));
  }
  if (line != baseline_version) {
    throw bad_input(
        file, number,
        "this baseline has version " + escaped_field(line) + ", and needs a newer hstdev-audit");
  }
}

}  // namespace

std::string entry_for(const finding& found, const std::filesystem::path& folder) {
  // Without a line there is only the name that the object gives its source, and no folder.
  const std::filesystem::path file = found.site.line == 0
                                         ? std::filesystem::path(found.site.file).filename()
                                         : real_path(found.site.file).lexically_relative(folder);
  std::string entry = (file.empty() ? "-" : escaped_field(file.native())) + '\t' + found.check +
                      '\t' + escaped_field(without_lambda_numbers(found.message));
  if (!found.culprit.empty())
    entry += " @" + digest_of(without_lambda_numbers(found.culprit)).substr(8);
  return found.code.empty() ? entry : entry + '\t' + escaped_field(found.code);
}

baseline::baseline(const std::filesystem::path& file) : file_(file), folder_(folder_of(file)) {
  if (!is_regular_file(file)) {
    throw std::runtime_error("there is no baseline " + file.string() +
                             "; --report with --write-baseline makes one");
  }
  const std::string whole = normalized_text(read_file(file));
  std::string_view text = whole;
  bool has_heading = false;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_line(text));
    if (line.empty()) continue;
    if (std::exchange(has_heading, true)) {
      require_entry(line, file, number);
      entries_.emplace(without_formatting(line), entry{number, std::string(line)});
    } else {
      require_heading(line, file, number);
    }
  }
}

// First matches the findings whose line is unchanged, and then those whose line was broken or
// joined. Those that another baseline lists come last.
auto baseline::match(const std::vector<finding>& findings) const -> std::vector<const entry*> {
  std::vector<const entry*> matches(findings.size());
  std::set<const entry*> used;
  for (const auto& [is_exact, is_in_other] : {std::pair(true, false), std::pair(false, false),
                                              std::pair(true, true), std::pair(false, true)}) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      if (matches[i] != nullptr || findings[i].is_in_baseline != is_in_other) continue;
      finding found = findings[i];
      if (!is_exact) found.code.clear();
      const std::string start = without_formatting(entry_for(found, folder_));
      for (auto next = entries_.lower_bound(start);
           matches[i] == nullptr && next != entries_.end() && next->first.starts_with(start);
           ++next) {
        const std::string_view code = after_prefix(next->first, start);
        if (used.contains(&next->second) ||
            !(is_exact ? code.empty() : stands_at(found.site, code)))
          continue;
        matches[i] = &next->second;
        used.insert(matches[i]);
      }
    }
  }
  return matches;
}

std::vector<note> baseline::suppress(std::vector<finding>& findings) const {
  const std::vector<const entry*> matches = match(findings);
  std::map<std::string, std::vector<finding*>> alike;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!can_be_listed(findings[i]) || findings[i].is_in_baseline) continue;
    alike[without_formatting(entry_for(findings[i], folder_))].push_back(&findings[i]);
    findings[i].is_in_baseline = matches[i] != nullptr;
  }
  for (const auto& [key, group] : alike) {
    const auto listed = std::ranges::count_if(group, &finding::is_in_baseline);
    for (finding* each : group) {
      if (listed == 0 || each->is_in_baseline) continue;
      each->notes.push_back({group.front()->site,
                             "this one is alike, and may be the new one: the baseline lists " +
                                 std::to_string(listed) + " of " + std::to_string(group.size()),
                             true});
    }
  }

  const std::set<const entry*> used(matches.begin(), matches.end());
  std::vector<note> stale;
  for (const auto& [key, each] : entries_) {
    if (used.contains(&each)) continue;
    stale.push_back({{file_, each.line}, "this entry matches nothing: " + each.text});
    std::ranges::replace(stale.back().message, '\t', ' ');
  }
  return stale;
}

void baseline::write(const std::filesystem::path& file, const std::vector<finding>& findings) {
  std::vector<std::string> entries;
  for (const finding& each : findings) {
    if (can_be_listed(each)) entries.push_back(entry_for(each, folder_of(file)));
  }
  std::ranges::sort(entries);
  std::string text = std::string(baseline_heading).append(baseline_version) + '\n';
  for (const std::string& each : entries) text.append(each) += '\n';
  replace_file(file, text);
}

}  // namespace hstdev::audit
