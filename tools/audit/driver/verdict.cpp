#include "driver/verdict.hpp"

#include "checks/trace.hpp"
#include "checks/unjudged.hpp"
#include "driver/kept_files.hpp"
#include "driver/load.hpp"
#include "util/stack.hpp"

namespace hstdev::audit {
namespace {

// The wrong calls that may run, and that no finding reports.
std::vector<frame> open_calls(const reach& reached, const options& given) {
  std::vector<frame> calls = reached.uses_of(role::doubtful);
  const bool is_reported = given.severity.of(host_call_check.name) != level::off;
  if (!is_reported)
    std::ranges::copy(reached.uses_of(role::host_function), std::back_inserter(calls));

  const program& whole = reached.whole();
  const reach from_other_files(whole, possible_entry_points(whole), given.allowed);
  for (const role callee : {role::host_function, role::doubtful}) {
    std::ranges::copy_if(from_other_files.uses_of(callee), std::back_inserter(calls),
                         [&](frame call) { return !reached.includes(*call.function); });
  }
  return calls;
}

}  // namespace

verdict judge(const unit& source, const plan& steps, const options& given,
              const std::vector<call_warning>& warnings, const std::filesystem::path& scratch) {
  verdict result{{}, std::vector(warnings.size(), false)};
  try {
    on_large_stack([&] {
      source_files files(source.source, source.name, steps.toolkit_folders, steps.library_folders);
      const witness testimony(warnings, files);
      const program whole = load_program(source, steps, files, testimony, scratch);
      const reach reached(whole, entry_points(whole), given.allowed);
      kept_files further(source, steps, files, scratch);
      evidence known(reached, further);
      result.findings = run_checks(given.severity.enabled(), known);
      result.functions_given_up = known.functions_given_up();
      testimony.mark(open_calls(reached, given), result.is_open);
    });
  } catch (const std::runtime_error& error) {
    result = {{unjudged(source.name, error)}, std::vector(warnings.size(), true)};
  }
  return result;
}

verdict explain_failure(const unit& failed, const plan& steps, const options& given,
                        const std::vector<call_warning>& warnings,
                        const std::filesystem::path& scratch) {
  unit source = failed;
  std::erase_if(source.devices, [](const device_pass& pass) { return !exists(pass.result); });
  // It would have the host's code compiled, which may be what has failed.
  options without_layout = given;
  without_layout.severity.set(std::string(layout_check.name), level::off);
  while (!source.devices.empty()) {
    verdict result = judge(source, steps, without_layout, warnings, scratch);
    if (std::ranges::count(result.findings, unjudged_check.name, &finding::check) == 0)
      return result;
    if (!source.host) break;
    source.host.reset();
  }
  return {{}, std::vector(warnings.size(), true)};
}

}  // namespace hstdev::audit
