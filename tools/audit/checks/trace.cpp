#include "checks/trace.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "checks/wording.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

struct traced_fault {
  const check* by;
  fault found;
  chain calls;
};

bool is_library_call(const frame& step) {
  return !step.where().is_own() && step.function->is != role::kernel;
}

// The frames that say something: those with a place and, past a launch, up to the main source.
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

finding finding_of(const traced_fault& traced) {
  const chain frames = frames_to_show(traced);
  finding result{location_of(frames.front().where()),
                 traced.found.message,
                 {},
                 traced.by->name,
                 traced.found.fix};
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
    result.notes.push_back(
        {location_of(step.where()), message, is_launch || step.function->is == role::kernel});
  }
  return result;
}

// Where a guard trips for a type, the function goes on to call what that type has. The guard is the
// cause, and its advice is the right one.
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

// The walk and a trace may both come to one use of a device variable.
bool is_told_already(const finding& found, const std::set<finding>& told) {
  return std::ranges::any_of(told, [&](const finding& other) {
    return other.message == found.message && other.check == device_variable_check.name &&
           (other.where == found.where ||
            std::ranges::count(found.notes, other.where, &note::where) > 0);
  });
}

}  // namespace

std::vector<finding> run_checks(const std::vector<const check*>& checks, evidence& given) {
  const reach& reached = given.reached;
  std::vector<traced_fault> faults;
  // Architectures and instantiations repeat a fault, so the user's line and the culprit identify
  // it.
  std::set<std::tuple<std::string, std::string_view, place>> seen;
  for (const check* each : checks) {
    if (each->find == nullptr) continue;
    for (const fault& found : each->find(reached)) {
      for (chain& calls : reached.chains_to_own_code(found.site)) {
        if (seen.emplace(found.message, found.site.target().name, calls.back().where()).second) {
          faults.push_back({each, found, reached.completed(std::move(calls))});
        }
      }
    }
  }
  drop_consequences_of_guards(faults);

  std::set<finding> in_source_order;
  for (const traced_fault& each : faults) in_source_order.insert(finding_of(each));
  for (const check* each : checks) {
    if (each->examine == nullptr) continue;
    for (finding& found : each->examine(given)) {
      found.check = each->name;
      if (!is_told_already(found, in_source_order)) in_source_order.insert(std::move(found));
    }
  }
  return {in_source_order.begin(), in_source_order.end()};
}

}  // namespace hstdev::audit
