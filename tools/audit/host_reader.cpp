#include "host_reader.hpp"

#include <utility>

#include "assembly.hpp"
#include "host_source.hpp"
#include "names.hpp"
#include "text.hpp"

namespace hstdev::audit {
namespace {

bool calls(const symbol& function, std::string_view part_of_name) {
  return std::ranges::any_of(function.references, [&](const reference& each) {
    return each.how == use::call && contains(each.target->name, part_of_name);
  });
}

// nvcc registers each kernel and variable with the runtime: a few addresses, and then a call.
void read_registrations(assembly& code) {
  const auto callback = std::ranges::find_if(code.graph, [](const symbol& each) {
    return each.is == role::function && contains(each.name, "__nv_cudaEntityRegisterCallback");
  });
  if (callback == code.graph.end() || !calls(*callback, "__nv_save_fatbinhandle")) {
    throw unreadable("it does not register its kernels in the known way");
  }

  symbol* entity = nullptr;
  std::string device_name;
  for (const reference& next : callback->references) {
    symbol& target = *next.target;
    if (next.how != use::call) {
      if (const auto text = code.strings.find(&target); text != code.strings.end()) {
        device_name = text->second;
      } else if (target.is != role::undefined) {
        entity = &target;
      }
    } else if (target.name == "__cudaRegisterFunction") {
      if (entity == nullptr) throw unreadable("it registers a kernel that it does not define");
      entity->is = role::kernel_stub;
      entity->launches = device_name;
    } else if (target.name == "__cudaRegisterVar") {
      if (entity == nullptr) throw unreadable("it registers a variable that it does not define");
      // The shadow of a constant has its value.
      if (!code.constants.contains(entity)) entity->is = role::device_variable;
    }
    if (next.how == use::call && target.name.starts_with("__cudaRegister")) entity = nullptr;
  }
  callback->references.clear();
}

role role_of(const symbol& function) {
  if (calls(function, stand_in_marker)) return role::stand_in;
  // Every kernel template's stub calls this, and those that are registered have their role by now.
  if (calls(function, "__wrapper__device_stub_")) return role::missing_kernel;
  if (contains(function.name, "__nv_dl_wrapper_t") &&
      bare_name(function.name).ends_with("__nv_dl_wrapper_t::operator()")) {
    return role::device_lambda;
  }
  return role::function;
}

// The compiler gives a constructor or destructor several variants, and a virtual function thunks.
// Those of a stand-in call it, and are stand-ins too.
void mark_variants_of_stand_ins(call_graph& graph) {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (symbol& each : graph) {
      const auto calls_its_original = [&](const reference& to) {
        return to.target->is == role::stand_in &&
               (each.name.starts_with("_ZT") || full_name(each.name) == full_name(to.target->name));
      };
      if (each.is == role::function && std::ranges::any_of(each.references, calls_its_original)) {
        each.is = role::stand_in;
        has_changed = true;
      }
    }
  }
}

// The wrapper of a __host__ __device__ lambda takes the address of the body when it is made, but
// only its call operator runs it. So the reference belongs there.
void move_lambda_bodies_to_their_calls(call_graph& graph) {
  constexpr std::string_view wrapper = "18__nv_hdl_wrapper_tI";
  const auto wrapper_up_to = [&](std::string_view name, std::size_t end) {
    const std::size_t start = name.find(wrapper);
    return start < end && end != std::string_view::npos ? name.substr(start, end - start) : "";
  };

  std::unordered_map<std::string_view, std::vector<symbol*>> bodies;
  for (symbol& each : graph) {
    std::erase_if(each.references, [&](const reference& to) {
      const std::string_view name = to.target->name;
      if (!contains(name, "E7do_callE")) return false;
      const std::string_view type = wrapper_up_to(name, name.find("7managerI"));
      if (!type.empty()) bodies[type].push_back(to.target);
      return !type.empty();
    });
  }
  for (symbol& each : graph) {
    const std::size_t call = each.name.rfind("EclE");
    if (call == std::string::npos) continue;
    for (symbol* body : bodies[wrapper_up_to(each.name, call + 1)]) {
      each.references.push_back({body, use::call, {}});
    }
  }
}

}  // namespace

call_graph read_host_code(std::string_view text, source_files& files) {
  assembly code = read_assembly(text, files);
  read_registrations(code);
  for (symbol& each : code.graph) {
    if (each.is == role::function) each.is = role_of(each);
    // nvcc's own launch code leads nowhere that the user has written.
    if (each.is == role::kernel_stub || contains(each.name, "__device_stub_"))
      each.references.clear();
  }
  mark_variants_of_stand_ins(code.graph);
  move_lambda_bodies_to_their_calls(code.graph);
  return std::move(code.graph);
}

}  // namespace hstdev::audit
