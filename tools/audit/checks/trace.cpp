#include "checks/trace.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include "checks/wording.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

struct traced_fault {
  fault found;
  place site;
  chain calls;
};

bool is_library_call(const frame& step) {
  return !step.where().is_own() && step.function->is != role::kernel;
}

// The frames worth a note: those with a place and, beyond a launch, only up to the main source.
chain frames_to_show(const traced_fault& traced) {
  chain frames;
  std::ranges::copy_if(traced.calls, std::back_inserter(frames), [](const frame& step) {
    return step.where().file != nullptr && !step.where().file->name.ends_with(".cudafe1.stub.c");
  });
  if (frames.empty()) return {traced.calls.front()};

  const auto is_own = [](const frame& step) { return step.where().is_own(); };
  if (traced.found.site.target().runs_on == side::device) {
    const auto launch = std::ranges::find(frames, side::host,
                                          [](const frame& step) { return step.function->runs_on; });
    const auto last = std::find_if(
        launch, frames.end(), [](const frame& step) { return step.where().is_in_main_source(); });
    if (last != frames.end()) frames.erase(last + 1, frames.end());
    const auto own_launch = std::find_if(launch, frames.end(), is_own);
    if (own_launch != frames.end()) frames.erase(launch, own_launch);
  }
  // How a guard works inside is of no interest.
  const auto own = std::ranges::find_if(frames, is_own);
  if (!traced.found.guarded_type.empty() && own != frames.end()) frames.erase(frames.begin(), own);
  return frames;
}

// Device code that runs although no kernel is seen to call it.
bool starts_outside_kernels(const chain& calls) {
  const symbol& entry = *calls.back().function;
  return entry.runs_on == side::device && entry.is != role::kernel;
}

note why_it_is_reached(const symbol& entry) {
  const char* reason = entry.is != role::function
                           ? "the host can fetch the addresses in this variable"
                       : entry.is_kept ? "it is kept in the device code without a caller"
                                       : "under -rdc a kernel of another file can call it";
  return {location_of(entry.starts_at), described(entry) + " counts as reached: " + reason, true,
          std::numeric_limits<int>::min()};
}

// Device code does not declare the host's functions, so this looks for the name in the source.
std::optional<note> declaration_of(const symbol& callee, const statements& source) {
  const std::string name = unqualified_name(callee.name);
  const std::string owner = owner_name(callee.name);
  const auto found = std::ranges::find_if(source, [&](const statement& each) {
    const statement* scope = each.scope;
    const bool is_in_owner =
        scope == nullptr ? owner.empty()
                         : scope->name == owner && scope->is != statement::kind::opens_block;
    const bool has_name = name.starts_with("operator") ? each.has("operator")
                                                       : each.name == after_prefix(name, "~") &&
                                                             each.has("~") == name.starts_with('~');
    return has_name && is_in_owner && each.has("(") && !each.has("device");
  });
  if (found == source.end()) return std::nullopt;
  return note{{found->where.file->name, found->last_line},
              in_quotes(bare_name(callee.name)) + " is declared here, without __device__",
              true,
              1};
}

finding finding_of(const traced_fault& traced) {
  const chain frames = frames_to_show(traced);
  finding result{location_of(frames.front().where()),
                 traced.found.message,
                 {},
                 std::string(traced.found.check),
                 std::string(traced.found.fix)};
  result.site = traced.site.is_own() ? location_of(traced.site) : result.where;
  const symbol& culprit = traced.found.site.target();
  if (contains(result.message, "...") || culprit.is == role::device_lambda)
    result.culprit = full_name(culprit.name);
  for (const std::string& detail : traced.found.details) {
    result.notes.push_back({result.where, detail, true});
  }
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const frame& step = frames[i];
    const bool is_launch = step.function->runs_on != frames[i - 1].function->runs_on;
    std::string message = is_launch        ? "launched from "
                          : step.is_call() ? "called from "
                                           : "used by ";
    message += described(*step.function);
    std::size_t skipped = 0;
    for (; is_library_call(step) && i + 1 < frames.size() && is_library_call(frames[i + 1]) &&
           frames[i + 1].function->runs_on == step.function->runs_on;
         ++i) {
      ++skipped;
    }
    if (skipped > 0) message += ", and " + std::to_string(skipped) + " more in libraries";
    result.notes.push_back({location_of(step.where()), message,
                            is_launch || step.function->is == role::kernel, -static_cast<int>(i)});
  }
  if (starts_outside_kernels(traced.calls))
    result.notes.push_back(why_it_is_reached(*traced.calls.back().function));
  std::ranges::copy(traced.found.last_notes, std::back_inserter(result.notes));
  return result;
}

// After a guard has failed for a type, the function goes on to call that type's members. Only the
// guard is reported, as it is the cause and has the right advice.
void drop_consequences_of_guards(std::vector<traced_fault>& faults) {
  std::map<const symbol*, std::set<std::string>> tripped;
  for (const traced_fault& each : faults) {
    if (each.found.guarded_type.empty()) continue;
    for (const frame step : each.calls) tripped[step.function].insert(each.found.guarded_type);
  }
  std::erase_if(faults, [&](const traced_fault& each) {
    const auto types = tripped.find(each.found.site.function);
    return each.found.guarded_type.empty() && each.found.site.is_call() && types != tripped.end() &&
           std::ranges::any_of(types->second, [&](const std::string& type) {
             return contains_word(full_name(each.found.site.target().name), type);
           });
  });
}

// The call graph and the points-to analysis may both find the same use of a device variable.
bool is_reported_already(const finding& found, const std::vector<finding>& reported) {
  return std::ranges::any_of(reported, [&](const finding& other) {
    return other.message == found.message && other.check == device_variable_check.name &&
           (other.where == found.where ||
            std::ranges::count(found.notes, other.where, &note::where) > 0);
  });
}

// Architectures and instantiations repeat a fault, so the user's line and the culprit identify it.
void trace(const std::vector<fault>& faults, const reach& reached,
           std::vector<traced_fault>& traced) {
  std::set<std::tuple<std::string, std::string_view, place>> seen;
  for (const fault& found : faults) {
    for (chain& calls : reached.chains_to_own_code(found.site)) {
      const place site = calls.back().where();
      if (seen.emplace(found.message, found.site.target().name, site).second) {
        traced.push_back({found, site, reached.completed(std::move(calls))});
      }
    }
  }
}

// For faults of one check.
void trace_around(std::vector<suppression>& suppressions, std::vector<fault> faults,
                  const reach& reached, std::vector<traced_fault>& traced) {
  std::vector<frame> sites(faults.size());
  std::ranges::transform(faults, sites.begin(), &fault::site);
  std::set<place> cut;
  for (const frame step : reached.paths_to(sites)) {
    if (use_suppression(suppressions, faults.front().check, location_of(step.where())))
      cut.insert(step.where());
  }
  if (cut.empty()) return trace(faults, reached, traced);

  const reach rest = reached.without([&](place where) { return cut.contains(where); });
  std::erase_if(faults, [&](const fault& each) {
    return !rest.includes(*each.site.function) || cut.contains(each.site.where());
  });
  trace(faults, rest, traced);
}

}  // namespace

std::vector<fault> faults_in(const std::vector<const check*>& checks, const reach& reached) {
  std::vector<fault> faults;
  for (const check* each : checks) {
    if (each->find == nullptr) continue;
    for (fault& found : each->find(reached))
      faults.emplace_back(std::move(found)).check = each->name;
  }
  return faults;
}

std::vector<finding> findings_of(const std::vector<fault>& faults, const reach& reached,
                                 std::vector<suppression>& suppressions) {
  std::map<std::string_view, std::vector<fault>> by_check;
  for (const fault& each : faults) by_check[each.check].push_back(each);
  std::vector<traced_fault> traced;
  for (auto& [name, of_check] : by_check)
    trace_around(suppressions, std::move(of_check), reached, traced);
  drop_consequences_of_guards(traced);

  std::set<finding> in_source_order;
  for (const traced_fault& each : traced) {
    if (finding found = finding_of(each); !is_suppressed(found, suppressions))
      in_source_order.insert(std::move(found));
  }
  return {in_source_order.begin(), in_source_order.end()};
}

bool is_suppressed(const finding& found, std::vector<suppression>& suppressions) {
  bool is_covered = use_suppression(suppressions, found.check, found.where);
  for (const note& each : found.notes)
    is_covered |= use_suppression(suppressions, found.check, each.where);
  return is_covered;
}

std::vector<finding> run_checks(check_context& given, std::vector<suppression>& suppressions) {
  std::vector<fault> faults = faults_in(given.checks, given.reached);
  for (fault& each : faults) {
    if (each.check != host_call_check.name ||
        !starts_outside_kernels(given.reached.completed({each.site})))
      continue;
    if (const auto declared = declaration_of(each.site.target(), given.ask.device_source(0)))
      each.last_notes.push_back(*declared);
  }
  const auto walked = findings_of(faults, given.reached, suppressions);
  std::set<finding> in_source_order(walked.begin(), walked.end());
  std::vector<finding> others = given.wrong_pointers();
  for (const check* each : given.checks) {
    if (each->examine == nullptr) continue;
    for (finding& found : each->examine(given)) {
      found.check = each->name;
      found.site = found.where;
      others.push_back(std::move(found));
    }
  }
  for (finding& found : others) {
    if (!is_suppressed(found, suppressions) && !is_reported_already(found, walked))
      in_source_order.insert(std::move(found));
  }
  return {in_source_order.begin(), in_source_order.end()};
}

}  // namespace hstdev::audit
