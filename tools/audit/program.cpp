#include "program.hpp"

#include <set>
#include <unordered_set>

#include "names.hpp"
#include "text.hpp"

namespace hstdev::audit {
namespace {

using symbols = std::unordered_set<const symbol*>;

symbols used_by_kernels(const program& code) {
  std::vector<const symbol*> open;
  for (const call_graph& device : code.devices) {
    for (const symbol& each : device) {
      if (each.is == role::kernel) open.push_back(&each);
    }
  }
  symbols used;
  while (!open.empty()) {
    const symbol* next = open.back();
    open.pop_back();
    for (const reference& to : next->references) {
      if (used.insert(to.target).second) open.push_back(to.target);
    }
  }
  return used;
}

// A function for both sides is emitted for both, even if it is meant for one. So being emitted
// counts as a use only where nothing else explains it. A defaulted member of the device gets no
// stand-in, and so looks like one for both sides.
bool is_host_entry(const symbol& host, const program& code, const symbols& on_gpu) {
  if (host.reach == linkage::local || (host.is != role::function && host.is != role::data)) {
    return false;
  }
  return std::ranges::none_of(code.devices, [&](const call_graph& device) {
    const symbol* twin = device.find(host.name);
    return twin != nullptr && twin->is == role::function &&
           (host.reach == linkage::instantiated || on_gpu.contains(twin) ||
            is_special_member(host.name));
  });
}

bool is_device_entry(const symbol& device, const program& code) {
  if (device.is == role::kernel) return true;
  if (device.is == role::function && !code.is_relocatable) return false;
  if (device.reach == linkage::exported) return true;
  if (device.reach != linkage::instantiated || !code.host) return false;
  const symbol* twin = code.host->find(device.name);
  return twin != nullptr && twin->is == role::stand_in;
}

// The shadow of a device variable is constructed like any global object, by stand-ins that do no
// harm. nvcc has seen to it that the real constructor and destructor are empty.
void forget_construction_of_shadows(call_graph& host, const program& code) {
  std::set<place> shadows;
  for (const call_graph& device : code.devices) {
    for (const symbol& each : device) shadows.insert(each.declared_at);
  }
  shadows.erase(place{});
  for (symbol& each : host) {
    if (!is_static_initialiser(each.name)) continue;
    std::erase_if(each.references, [&](const reference& to) {
      return shadows.contains(to.where) ||
             (to.target->is == role::stand_in && is_special_member(to.target->name));
    });
  }
}

}  // namespace

void connect_sides(program& code) {
  if (!code.host) return;
  forget_construction_of_shadows(*code.host, code);
  for (symbol& host : *code.host) {
    for (const call_graph& device : code.devices) {
      symbol* twin = device.find(host.is == role::kernel_stub ? host.launches : host.name);
      if (twin == nullptr) continue;
      if (host.is == role::kernel_stub && twin->is == role::kernel) {
        host.references.push_back({twin, use::launch, {}});
      } else if (host.is == role::undefined && twin->is == role::device_variable) {
        host.is = role::device_variable;
      }
    }
    if (host.is == role::kernel_stub && host.references.empty()) {
      throw unreadable("its device code lacks the kernel " + host.launches);
    }
  }
}

std::vector<const symbol*> entry_points(const program& code) {
  std::vector<const symbol*> entries;
  if (code.host) {
    const symbols on_gpu = used_by_kernels(code);
    for (const symbol& each : *code.host) {
      if (is_host_entry(each, code, on_gpu)) entries.push_back(&each);
    }
  }
  for (const call_graph& device : code.devices) {
    for (const symbol& each : device) {
      if (is_device_entry(each, code)) entries.push_back(&each);
    }
  }
  return entries;
}

}  // namespace hstdev::audit
