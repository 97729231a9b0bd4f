#include "read/host/cuda_roles.hpp"

#include <utility>

#include "model/constants.hpp"
#include "model/names.hpp"
#include "model/references.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool calls(const symbol& function, std::string_view part_of_name) {
  return std::ranges::any_of(function.references, [&](const reference& each) {
    return each.how == use::call && contains(each.target->name, part_of_name);
  });
}

// nvcc registers each kernel and variable with the runtime, by its address and its device name.
void read_registrations(side_code& host) {
  const auto callback = std::ranges::find_if(host, [](const symbol& each) {
    return each.is == role::function && contains(each.name, "__nv_cudaEntityRegisterCallback");
  });
  if (callback == host.end() || !calls(*callback, "__nv_save_fatbinhandle")) {
    throw unreadable("it does not register its kernels in the known way");
  }

  const known_values known = constant_finder().in(*callback);
  for (const instruction& step : callback->body.instructions()) {
    const auto argument = [&](std::size_t i) {
      return i < step.operands.size() ? known.of(step.operands[i]).target : nullptr;
    };
    if (step.does != operation::call || argument(0) == nullptr) continue;
    const bool is_kernel = argument(0)->name == "__cudaRegisterFunction";
    if (!is_kernel && argument(0)->name != "__cudaRegisterVar") continue;
    if (argument(2) == nullptr || argument(4) == nullptr) {
      throw unreadable("it registers something that it does not name");
    }
    symbol& entity = *argument(2);
    entity.registered_as = argument(4)->text;
    if (is_kernel) {
      entity.is = role::kernel_stub;
    } else {
      // The shadow of a constant has its value, which may well name device functions.
      if (!entity.is_constant) entity.is = role::device_variable;
      entity.references.clear();
      entity.is_extern =
          step.operands.size() > 5 && known.of(step.operands[5]) == operand::number(1);
    }
  }
  callback->references.clear();
}

// nvcc connects a kernel template's host stub to the kernel by specialising a wrapper. If the
// declaration and the definition differ in a const, the stub calls an overload that launches
// nothing.
bool calls_unconnected_wrapper(const symbol& stub) {
  return std::ranges::any_of(stub.references, [](const reference& to) {
    return contains(to.target->name, "__wrapper__device_stub_") &&
           to.target->is == role::function && !calls(*to.target, "__device_stub_");
  });
}

role role_of(const symbol& function) {
  const auto ends_host_stub = [](const reference& to) {
    return is_one_of(to.target->name, {"exit", "free"});
  };
  if (std::ranges::count(function.body.variables, "___", &variable::name) > 0 &&
      std::ranges::any_of(function.references, ends_host_stub)) {
    return role::host_stub;
  }
  // Every kernel template's stub calls this, and those that are registered have their role by now.
  if (calls(function, "__wrapper__device_stub_")) return role::missing_kernel;
  if (contains(function.name, "__nv_dl_wrapper_t") &&
      bare_name(function.name).ends_with("__nv_dl_wrapper_t::operator()")) {
    return role::device_lambda;
  }
  return role::function;
}

// The compiler emits several variants of a constructor or destructor, and thunks for a virtual
// function. Those of a host stub call it, and count as host stubs too.
void mark_variants_of_host_stubs(side_code& host) {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (symbol& each : host) {
      const auto calls_its_original = [&](const reference& to) {
        return to.target->is == role::host_stub &&
               (is_vtable_or_thunk(each.name) ||
                full_name(each.name) == full_name(to.target->name));
      };
      if (each.is == role::function && std::ranges::any_of(each.references, calls_its_original)) {
        each.is = role::host_stub;
        has_changed = true;
      }
    }
  }
}

// The wrapper of a __host__ __device__ lambda takes the address of the body when it is made, but
// only its call operator runs it. So the reference belongs there.
void move_lambda_bodies_to_their_calls(side_code& host) {
  constexpr std::string_view wrapper = "18__nv_hdl_wrapper_tI";
  const auto wrapper_up_to = [&](std::string_view name, std::size_t end) {
    const std::size_t start = name.find(wrapper);
    return start < end && end != std::string_view::npos ? name.substr(start, end - start) : "";
  };

  std::unordered_map<std::string_view, std::vector<symbol*>> bodies;
  for (symbol& each : host) {
    std::erase_if(each.references, [&](const reference& to) {
      const std::string_view name = to.target->name;
      if (!contains(name, "E7do_callE")) return false;
      const std::string_view type = wrapper_up_to(name, name.find("7managerI"));
      if (!type.empty()) bodies[type].push_back(to.target);
      return !type.empty();
    });
  }
  for (symbol& each : host) {
    const std::size_t call = each.name.rfind("EclE");
    if (call == std::string::npos) continue;
    for (symbol* body : bodies[wrapper_up_to(each.name, call + 1)]) {
      each.references.push_back({body, use::call, {}});
    }
  }
}

}  // namespace

// A host stub sets a variable named ___, and ends in exit or, for a constructor or destructor,
// free. The toolkit's own headers give every file some.
void require_known_host_stubs(std::string_view source) {
  const std::size_t count = count_of("volatile ___ = ", source);
  if (count == 0 || count != count_of("::exit(___);", source) + count_of("::free(___);", source)) {
    throw unreadable("its host stubs for device functions have an unknown form");
  }
}

void find_cuda_roles(side_code& host) {
  find_references(host);
  read_registrations(host);
  for (symbol& each : host) {
    if (each.is == role::kernel_stub && calls_unconnected_wrapper(each))
      each.is = role::missing_kernel;
  }
  for (symbol& each : host) {
    if (each.is == role::function) each.is = role_of(each);
    // nvcc's own launch code leads nowhere that the user has written.
    if (each.is == role::kernel_stub || contains(each.name, "__device_stub_"))
      each.references.clear();
    // A vtable and the deleting destructor D0 run only if some code constructs an object.
    if (is_vtable_or_thunk(each.name) || each.name.ends_with("D0Ev")) each.reach = linkage::local;
  }
  mark_variants_of_host_stubs(host);
  move_lambda_bodies_to_their_calls(host);
}

}  // namespace hstdev::audit
