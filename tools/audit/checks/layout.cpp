#include <map>

#include "checks/check.hpp"
#include "checks/layout/comparison.hpp"
#include "checks/layout/filter.hpp"
#include "checks/wording.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A kernel's stub calls the launch function that nvcc has generated, directly or through a wrapper.
const symbol* generated_stub_of(const symbol& stub) {
  for (const instruction& step : stub.body.instructions()) {
    const symbol* callee = step.callee();
    if (callee == nullptr || !contains(callee->name, "__device_stub_")) continue;
    return contains(callee->name, "__wrapper__device_stub_") ? generated_stub_of(*callee) : callee;
  }
  return nullptr;
}

std::string described_class(const type& record) {
  if (is_closure(&record)) return "the captures of a lambda";
  return record.name.empty() ? "a class" : in_quotes(short_name(std::string(record.name)));
}

// `crossing` is the parameter or the variable, which stands at `declared_at`.
finding finding_of(const layout_difference& found, const std::string& crossing, place declared_at) {
  constexpr std::string_view fix =
      "what crosses between the sides is copied byte for byte. Keep its type free of "
      "__CUDA_ARCH__, long double and a last member with [[no_unique_address]]";
  const std::string laid_out = found.record == nullptr ? crossing : described_class(*found.record);
  const std::string subject = found.subject.empty() ? "it" : found.subject;
  finding result{location_of(found.where.file == nullptr ? declared_at : found.where),
                 "the sides lay out " + laid_out + " differently: " + subject + ' ' + found.what,
                 {},
                 {},
                 std::string(fix)};
  for (const std::string& cause : found.causes) result.notes.push_back({result.where, cause, true});
  return result;
}

class pass_examiner {
 public:
  pass_examiner(check_context& given, const side_code& host, std::size_t pass)
      : given_(given),
        host_(host),
        device_(given.reached.whole().devices[pass].code),
        filter_(given.ask, pass),
        comparison_(
            [&given, pass](const std::string& probe) {
              return given.ask.compile_for_device(pass, probe);
            },
            [this](const type& closure) { return filter_.capture_order(closure); }) {}

  std::vector<finding> examine() && {
    for (const symbol& host : host_) {
      const symbol* kernel =
          host.is == role::kernel_stub ? device_.find(host.registered_as) : nullptr;
      if (kernel != nullptr && is_launched_by_host(host, *kernel) && filter_.may_differ(*kernel)) {
        examine_kernel(host, *kernel);
      }
    }
    for (const symbol& each : device_) {
      if (is_variable_that_crosses(each) && filter_.may_differ(each)) examine_variable(each);
    }
    return std::move(findings_);
  }

 private:
  bool is_launched_by_host(const symbol& stub, const symbol& kernel) const {
    const auto is_on_device = [](const frame use) { return use.function->runs_on == side::device; };
    return given_.reached.includes(kernel) &&
           (!given_.reached.uses_of(stub).empty() ||
            std::ranges::none_of(given_.reached.uses_of(kernel), is_on_device));
  }

  bool is_variable_that_crosses(const symbol& variable) const {
    if (variable.reach != linkage::exported ||
        (variable.is != role::device_variable && variable.is != role::data)) {
      return false;
    }
    if (given_.reached.uses_of(variable).empty()) return false;
    if (variable.is_managed) return true;
    const auto is_by_user = [](const frame use) {
      return !is_static_initialiser(use.function->name);
    };
    return std::ranges::any_of(host_, [&](const symbol& shadow) {
      return shadow.registered_as == variable.name &&
             std::ranges::any_of(given_.reached.uses_of(shadow), is_by_user);
    });
  }

  const std::vector<const type*>& parameters_on_host(const symbol& stub) {
    const symbol* generated = generated_stub_of(stub);
    const auto& stubs = given_.ask.host_layouts().stub_parameters;
    const auto found = stubs.find(generated == nullptr ? "" : outermost_name(generated->name));
    if (found == stubs.end()) throw unreadable("the host's types: they lack " + described(stub));
    return found->second;
  }

  usage usage_of(const symbol& kernel) {
    usage used({&kernel});
    used.never_crossing = given_.types_that_stay_on_device(kernel);
    return used;
  }

  void examine_kernel(const symbol& stub, const symbol& kernel) {
    const std::vector<const type*>& on_host = parameters_on_host(stub);
    const usage used = usage_of(kernel);
    for (std::size_t i = 0; i < std::min(on_host.size(), kernel.body.parameter_count); ++i) {
      const auto& [name, of] = kernel.body.variables[i];
      // The stub takes a struct by reference.
      const bool is_reference = on_host[i] != nullptr && on_host[i]->name == "&";
      const type* host = is_reference ? on_host[i]->target : on_host[i];
      const auto found =
          uses_parameter(kernel, i) ? comparison_.compare(host, of, used) : std::nullopt;
      if (!found) continue;

      const std::string parameter = "parameter " + in_quotes(name);
      const std::string crossing =
          is_a(type::kind::pointer, of) ? "what " + parameter + " points to" : parameter;
      std::vector<note>& notes =
          findings_.emplace_back(finding_of(*found, crossing, kernel.starts_at)).notes;
      notes.push_back({location_of(kernel.starts_at),
                       "it crosses in " + parameter + " of " + described(kernel), true, -1});
      if (const auto uses = given_.reached.uses_of(stub); !uses.empty()) {
        const frame launch = given_.reached.chains_to_own_code(uses.front()).front().back();
        notes.push_back({location_of(launch.where()),
                         "launched from " + described(*launch.function), true, -2});
      }
    }
  }

  void examine_variable(const symbol& variable) {
    std::vector<const symbol*> users;
    for (const symbol& each : device_) {
      if (given_.reached.includes(each)) users.push_back(&each);
    }

    // The instances of a variable template cannot be told apart.
    const std::string name = unqualified_name(variable.name);
    std::set<const type*> on_host;
    for (const auto& each : given_.ask.host_layouts().variables) {
      if (each.name == name && each.line == variable.starts_at.line) on_host.insert(each.of);
    }
    if (on_host.size() != 1 || is_instance_of_template(variable.name)) return;
    const type* host = *on_host.begin();
    // The host has a pointer in place of a managed variable.
    if (variable.is_managed && host != nullptr) host = host->target;

    if (const auto found = comparison_.compare(host, variable.of, usage(users))) {
      const std::string crossing = "device variable " + in_quotes(short_name(variable.name));
      findings_.push_back(finding_of(*found, crossing, variable.starts_at));
      findings_.back().notes.push_back(
          {location_of(variable.starts_at), "it crosses in " + crossing, true});
    }
  }

  check_context& given_;
  const side_code& host_;
  const side_code& device_;
  layout_filter filter_;
  layout_comparison comparison_;
  std::vector<finding> findings_;
};

// One finding for each difference, however many kernels and architectures have it.
std::vector<finding> examine_layouts(check_context& given) {
  const program& whole = given.reached.whole();
  if (!whole.host) return {};
  std::map<std::pair<location, std::string>, std::pair<finding, std::set<std::string>>> merged;
  std::set<std::string> all_architectures;
  for (std::size_t pass = 0; pass < whole.devices.size(); ++pass) {
    const std::string& architecture =
        *all_architectures.insert(whole.devices[pass].architecture).first;
    for (const finding& each : pass_examiner(given, *whole.host, pass).examine()) {
      merged.try_emplace({each.where, each.message}, each, std::set<std::string>())
          .first->second.second.insert(architecture);
    }
  }

  std::vector<finding> findings;
  for (auto& [key, entry] : merged) {
    auto& [found, architectures] = entry;
    if (architectures != all_architectures) {
      std::string list;
      for (const std::string& each : architectures) list += (list.empty() ? "" : ", ") + each;
      found.notes.insert(found.notes.begin(), {found.where, "that is so for " + list, true});
    }
    findings.push_back(std::move(found));
  }
  return findings;
}

}  // namespace

const check layout_check{"layout", level::error,
                         "The sides lay out differently what a kernel reads or writes.", nullptr,
                         examine_layouts};

}  // namespace hstdev::audit
