#include "checks/check.hpp"
#include "model/instances.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

const device_pass_code* pass_that_lacks(const symbol& stub, const program& whole) {
  if (stub.registered_as.empty()) return nullptr;
  for (const device_pass_code& device : whole.devices) {
    if (device.code.find(stub.registered_as) == nullptr) return &device;
  }
  return nullptr;
}

// Finds the instance of the same template that the device pass has in place of `stub`, preferring
// one that the host never launches. The sides name a lambda differently, so only names from one
// side are compared.
std::optional<argument_difference> find_substitute(const symbol& stub, const reach& reached) {
  const std::optional<side_code>& host = reached.whole().host;
  if (!host) return std::nullopt;
  const device_pass_code* device = pass_that_lacks(stub, reached.whole());
  const std::string wanted = device == nullptr ? stub.name : std::string(stub.registered_as);
  const std::string wanted_template = bare_name(wanted);
  std::optional<argument_difference> closest;
  std::pair<bool, std::size_t> closest_rank;
  for (const symbol& each : device == nullptr ? *host : device->code) {
    const bool is_kernel = each.is == role::kernel || !each.registered_as.empty();
    if (!is_kernel || bare_name(each.name) != wanted_template) continue;
    const argument_difference differs = difference_of(wanted, each.name);
    const std::pair rank(reached.uses_of(each).empty(), differs.common_start);
    if ((rank.first || differs.is_in_numbers) && (!closest || rank > closest_rank)) {
      closest = differs;
      closest_rank = rank;
    }
  }
  return closest;
}

fault describe_missing_kernel(frame site, const reach& reached) {
  const device_pass_code* device = pass_that_lacks(site.target(), reached.whole());
  if (device == nullptr && !site.target().registered_as.empty()) {
    return {site,
            "host code launches kernel " + in_quotes(short_name(site.target().name)) +
                ", whose declaration and definition nvcc does not connect",
            "nvcc loses a kernel template if a parameter is const in its definition and not in its "
            "declaration, or the reverse. Write the same parameters in both"};
  }
  const std::string pass =
      device == nullptr ? "the device pass" : "the device pass for " + device->architecture;
  const auto message = [&](const std::string& kernel) {
    return "host code launches kernel " + in_quotes(kernel) + ", which " + pass + " never saw";
  };
  const auto other = find_substitute(site.target(), reached);
  if (!other) {
    return {site, message(short_name(site.target().name)),
            "nvcc compiles a kernel template only if the device pass sees its launch. Move the "
            "launch out of code that only the host compiles"};
  }

  fault found{site,
              message(other->first.name),
              "each pass must see a kernel's launch, and come to the same template arguments. Make "
              "both independent of __CUDA_ARCH__",
              {pass + " has " + in_quotes(other->second.name)}};
  if (!other->first.arguments.empty()) {
    found.details.push_back("the arguments that differ: <" + other->first.arguments +
                            "> against <" + other->second.arguments + "> there");
  }
  return found;
}

std::vector<fault> find_missing_kernels(const reach& reached) {
  std::vector<fault> found;
  for (const frame site : reached.uses_of(role::missing_kernel)) {
    found.push_back(describe_missing_kernel(site, reached));
  }
  return found;
}

}  // namespace

const check missing_kernel_check{"missing-kernel", level::error,
                                 "The host launches a kernel that a device pass lacks.",
                                 find_missing_kernels};

}  // namespace hstdev::audit
