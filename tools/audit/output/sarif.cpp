#include "output/sarif.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "output/baseline.hpp"
#include "output/levels.hpp"
#include "util/files.hpp"
#include "util/json.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view project_uri = "PROJECT";

std::string percent_encoded(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool is_plain =
        (is_word_character(c) && c != '$' && (c & 0x80) == 0) || contains("/-.~", {&c, 1});
    uri += is_plain ? std::string(1, c) : '%' + hex_of(c);
  }
  return uri;
}

// A viewer would take `[](int)` for a link, and `{0}` for a placeholder.
json sarif_message(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == '\\') escaped += '\\';
    escaped.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return json::object({{"text", json::string(escaped)}});
}

json sarif_rule(const check* of) {
  const std::string name(of->name);
  const std::string help = "The page 'The checks' of hstdev's manual explains " + name +
                           ". A comment 'hstdev-allow(" + name + "): reason' suppresses one site.";
  return json::object(
      {{"id", json::string(of->name)},
       {"shortDescription", sarif_message(of->summary)},
       {"fullDescription", sarif_message(of->summary)},
       {"help", sarif_message(help)},
       {"defaultConfiguration", json::object({{"level", json::string(name_of(of->by_default))}})}});
}

class sarif_writer {
 public:
  sarif_writer(const build_report& all, const std::filesystem::path& project)
      : all_(all), project_(real_path(project)) {}

  json run() const {
    std::vector<json> rules;
    std::ranges::transform(all_checks, std::back_inserter(rules), sarif_rule);
    std::vector<json> results;
    std::map<std::string, int> alike;
    for (const finding& each : all_.findings) {
      const std::string entry = entry_for(each, project_);
      const std::string fingerprint = digest_of(entry) + ':' + std::to_string(++alike[entry]);
      // What was not analysed has no place to be shown at, and is among the notifications.
      // GitHub ignores suppressions, and would open an alert for a finding in the baseline.
      if (each.is_shown() && each.check != unjudged_check.name)
        results.push_back(result(each, fingerprint));
    }
    const json driver = json::object({{"name", json::string("hstdev-audit")},
                                      {"version", json::string(release)},
                                      {"rules", json::array(rules)}});
    const json root = json::object(
        {{"uri", json::string("file://" + percent_encoded((project_ / "").native()))}});
    return json::object({{"tool", json::object({{"driver", driver}})},
                         {"originalUriBaseIds", json::object({{project_uri, root}})},
                         {"invocations", json::array({invocation()})},
                         {"results", json::array(results)}});
  }

 private:
  json invocation() const {
    std::vector<json> notifications;
    notifications.reserve(all_.unjudged.size());
    for (const auto& [name, cause] : all_.unjudged) {
      notifications.push_back(json::object(
          {{"message",
            sarif_message(std::string(name).append(" was not analysed: ").append(cause))}}));
    }
    // GitHub rejects a run that is not successful, with all its results.
    return json::object({{"executionSuccessful", json::boolean(true)},
                         {"toolExecutionNotifications", json::array(notifications)}});
  }

  json place_of(const note& step) const {
    const std::filesystem::path file = real_path(step.where.file);
    const std::filesystem::path relative = file.lexically_relative(project_);
    const json artifact =
        *relative.begin() == ".."
            ? json::object({{"uri", json::string("file://" + percent_encoded(file.native()))}})
            : json::object({{"uri", json::string(percent_encoded(relative.native()))},
                            {"uriBaseId", json::string(project_uri)}});
    const json region = json::object({{"startLine", json::number(step.where.line)}});
    return json::object(
        {{"physicalLocation", json::object({{"artifactLocation", artifact}, {"region", region}})},
         {"message", sarif_message(step.message)}});
  }

  json result(const finding& found, std::string_view fingerprint) const {
    std::vector<note> steps{{found.where, found.message}};
    steps.insert(steps.end(), found.notes.begin(), found.notes.end());
    std::string message = found.message;
    for (const note& each : steps) {
      if (each.where.line == 0 && each.message != found.message)
        message.append(" (").append(each.where.file).append(": ").append(each.message) += ')';
    }
    std::erase_if(steps, [](const note& each) { return each.where.line == 0; });

    std::vector<json::member> members{
        {"ruleId", json::string(found.check)},
        {"ruleIndex", json::number(std::ranges::find(all_checks, found.check, &check::name) -
                                   all_checks.begin())},
        {"level", json::string(name_of(found.severity))},
        {"message", sarif_message(message + "\n\n" + found.fix)},
        {"partialFingerprints", json::object({{"hstdevEntry/v1", json::string(fingerprint)}})}};
    // A pull request can show only the project's own lines. GitHub needs some place for a result.
    if (steps.empty()) steps.push_back({{found.where.file, 1}, found.message});
    const location& shown = found.site.line == 0 ? steps.front().where : found.site;
    members.emplace_back("locations", json::array({place_of({shown, found.message})}));
    members.emplace_back("codeFlows", json::array({code_flow(steps)}));
    return json::object(members);
  }

  json code_flow(const std::vector<note>& steps) const {
    std::multimap<int, const note*> by_time;
    for (const note& each : steps) by_time.emplace(each.time, &each);
    std::vector<json> locations;
    locations.reserve(steps.size());
    for (const auto& [time, each] : by_time)
      locations.push_back(json::object({{"location", place_of(*each)}}));
    return json::object(
        {{"threadFlows", json::array({json::object({{"locations", json::array(locations)}})})}});
  }

  const build_report& all_;
  std::filesystem::path project_;
};

}  // namespace

std::string sarif_of(const build_report& all, const std::filesystem::path& project) {
  const json log =
      json::object({{"$schema", json::string("https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                                             "errata01/os/schemas/sarif-schema-2.1.0.json")},
                    {"version", json::string("2.1.0")},
                    {"runs", json::array({sarif_writer(all, project).run()})}});
  return log.text() + '\n';
}

}  // namespace hstdev::audit
