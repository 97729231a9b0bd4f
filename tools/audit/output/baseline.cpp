#include "output/baseline.hpp"

#include <algorithm>

#include "checks/check.hpp"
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

// The compilers number a function's lambdas, so that a new one would rename those below it.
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
  const std::string whole = read_file(file);
  std::string_view text = whole;
  if (text.empty()) return;
  if (std::string_view version = trim(take_line(text)); !skip(version, baseline_heading)) {
    throw bad_input(file, 1,
                    "a baseline starts with " +
                        in_quotes(std::string(baseline_heading).append(baseline_version)));
  } else if (version != baseline_version) {
    throw bad_input(
        file, 1,
        "this baseline has version " + escaped_field(version) + ", and needs a newer hstdev-audit");
  }
  for (int number = 2; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line.empty()) continue;
    if (const std::size_t tabs = count_of("\t", line);
        tabs < 2 || tabs > 3 || line.starts_with('\t') || contains(line, "\t\t")) {
      throw bad_input(
          file, number,
          "an entry is a file, a check, a message and the code, with tabs between them");
    }
    if (const std::string_view name = before(after(line, "\t"), "\t");
        std::ranges::count(all_checks, name, &check::name) == 0) {
      throw bad_input(file, number, in_quotes(escaped_field(name)) + " is no check");
    }
    lines_[std::string(line)].push_back(number);
  }
}

void baseline::pass_over(std::vector<finding>& findings) const {
  std::map<std::string, std::vector<finding*>> alike;
  for (finding& each : findings) {
    if (can_be_listed(each) && !each.is_in_baseline)
      alike[entry_for(each, folder_)].push_back(&each);
  }
  for (const auto& [entry, group] : alike) {
    const auto listed = lines_.find(entry);
    if (listed == lines_.end()) continue;
    for (std::size_t i = 0; i < group.size(); ++i) {
      group[i]->is_in_baseline = i < listed->second.size();
      if (group[i]->is_in_baseline) continue;
      group[i]->notes.push_back({group.front()->site,
                                 "this one is alike, and may be the new one: the baseline lists " +
                                     std::to_string(listed->second.size()) + " of " +
                                     std::to_string(group.size()),
                                 true});
    }
  }
}

std::vector<note> baseline::stale_entries(const std::vector<finding>& findings) const {
  std::map<std::string, std::size_t> uses;
  for (const finding& each : findings) ++uses[entry_for(each, folder_)];
  std::vector<note> stale;
  for (const auto& [entry, lines] : lines_) {
    std::string shown = entry;
    std::ranges::replace(shown, '\t', ' ');
    for (std::size_t i = uses[entry]; i < lines.size(); ++i)
      stale.push_back({{file_, lines[i]}, "this entry matches nothing: " + shown});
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
