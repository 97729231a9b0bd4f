#include "model/program.hpp"

#include <iterator>
#include <set>

#include "model/names.hpp"
#include "model/references.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::vector<const symbol*> device_symbols(const program& whole, auto is_wanted) {
  std::vector<const symbol*> found;
  for (const device_pass_code& device : whole.devices) {
    for (const symbol& each : device.code) {
      if (is_wanted(each)) found.push_back(&each);
    }
  }
  return found;
}

symbol_set used_by_kernels(const program& whole) {
  const auto is_kernel = [](const symbol& each) { return each.is == role::kernel; };
  const std::vector<const symbol*> used = reachable_symbols(device_symbols(whole, is_kernel));
  return {used.begin(), used.end()};
}

// A __host__ __device__ function is emitted for both sides even if only one uses it, so it is an
// entry point of the host only if no kernel explains it. A defaulted __device__ member gets no host
// stub, and so looks like such a function.
bool is_host_entry(const symbol& host, const program& whole, const symbol_set& on_gpu) {
  if (host.reach == linkage::local || (host.is != role::function && host.is != role::data)) {
    return false;
  }
  return std::ranges::none_of(whole.devices, [&](const device_pass_code& device) {
    const symbol* twin = device.code.find(host.name);
    return twin != nullptr && twin->is == role::function &&
           (host.reach == linkage::instantiated || on_gpu.contains(twin) ||
            is_special_member(host.name));
  });
}

bool is_device_entry(const symbol& device, const program& whole) {
  if (device.is == role::kernel) return true;
  const symbol* twin = whole.host ? whole.host->find(device.name) : nullptr;
  const bool is_for_device = twin != nullptr && twin->is == role::host_stub;
  // A __host__ __device__ function may be kept only for the host.
  if (device.is_kept && (is_for_device || twin == nullptr)) return true;
  if (device.is == role::function && !whole.is_relocatable) return false;
  return device.reach == linkage::exported ||
         (device.reach == linkage::instantiated && is_for_device);
}

bool is_shadow(const symbol& host, const program& whole) {
  return !host.registered_as.empty() ||
         std::ranges::any_of(whole.devices, [&](const device_pass_code& device) {
           const symbol* twin = device.code.find(host.name);
           return twin != nullptr && twin->is != role::host_variable;
         });
}

// The host's shadow of a device variable is constructed like any global, by host stubs that do no
// harm: nvcc has checked that the real constructor and destructor are empty. It also refuses to
// construct a host object with them, unless that is an instance of a template.
void forget_construction_of_shadows(side_code& host, const program& whole) {
  std::set<place> shadows;
  for (const symbol* variable : device_symbols(whole, [](const symbol& each) {
         return each.is == role::device_variable || each.is == role::data;
       })) {
    shadows.insert(variable->starts_at);
  }
  shadows.erase(place{});

  const auto is_for_shadow = [&](const reference& to) {
    if (to.object != nullptr && is_instance_of_template(to.object->name) &&
        !is_shadow(*to.object, whole)) {
      return false;
    }
    return shadows.contains(to.where) ||
           (to.target->is == role::host_stub && is_special_member(to.target->name));
  };
  for (symbol& each : host) {
    if (is_static_initialiser(each.name)) std::erase_if(each.references, is_for_shadow);
  }
}

void connect_stub(symbol& stub, const program& whole) {
  for (const device_pass_code& device : whole.devices) {
    symbol* kernel = device.code.find(stub.registered_as);
    if (kernel != nullptr && kernel->is == role::kernel) {
      stub.references.push_back({kernel, use::launch, {}});
    }
  }
  if (stub.references.empty()) {
    throw unreadable("the device code: it lacks the kernel " + std::string(stub.registered_as));
  }
  if (stub.references.size() < whole.devices.size()) stub.is = role::missing_kernel;
}

}  // namespace

void connect_sides(program& whole) {
  if (!whole.host) return;
  forget_construction_of_shadows(*whole.host, whole);
  for (symbol& host : *whole.host) {
    if (host.is == role::kernel_stub) connect_stub(host, whole);
    for (const device_pass_code& device : whole.devices) {
      const symbol* twin = host.is == role::elsewhere ? device.code.find(host.name) : nullptr;
      if (twin != nullptr && twin->is == role::device_variable) host.is = role::device_variable;
    }
  }
}

std::vector<const symbol*> entry_points(const program& whole) {
  std::vector<const symbol*> entries;
  if (whole.host) {
    const symbol_set on_gpu = used_by_kernels(whole);
    for (const symbol& each : *whole.host) {
      if (is_host_entry(each, whole, on_gpu)) entries.push_back(&each);
    }
  }
  const auto on_device =
      device_symbols(whole, [&](const symbol& each) { return is_device_entry(each, whole); });
  entries.insert(entries.end(), on_device.begin(), on_device.end());
  return entries;
}

std::vector<const symbol*> all_entry_points(const program& whole) {
  std::vector<const symbol*> entries = entry_points(whole);
  // An inline function is left out: a file that calls it compiles it too, and is analysed with it.
  const auto may_be_called = [&](const symbol& each) {
    return each.is_kept ||
           (whole.is_relocatable && each.reach == linkage::instantiated && !each.is_inline);
  };
  std::ranges::copy(device_symbols(whole, may_be_called), std::back_inserter(entries));
  if (!whole.host) return entries;
  for (const symbol& each : *whole.host) {
    if (each.reach != linkage::local && (each.is == role::function || each.is == role::kernel_stub))
      entries.push_back(&each);
  }
  return entries;
}

bool has_twin(const symbol& host, const program& whole) {
  return std::ranges::any_of(whole.devices, [&](const device_pass_code& device) {
    const symbol* twin = device.code.find(host.name);
    return twin != nullptr && twin->is == role::function;
  });
}

}  // namespace hstdev::audit
