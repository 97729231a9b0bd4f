#include "checks/check.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A function of <hstdev/detail/guard/wrong_side.hpp>, with the side on which it fails the build.
struct tripwire {
  side wrong;
  std::string_view name;
  std::string_view message;  // in which @ is the template argument
  std::string_view fix;
};

constexpr std::array tripwires{
    tripwire{
        side::device, "use_host_only_type", "device code uses host-only type '@'",
        "keep a host-only type out of kernels. If it can run there, give your own class an "
        "hdc tag, and specialise hstdev::hdc_of for someone else's. Pass a function as a lambda"},
    tripwire{side::device, "read_std_ordering", "device code compares '@' through <=>",
             "only the host can read the result of <=>. Give the type an operator<"},
    tripwire{side::device, "touch_host_memory",
             "device code touches an element of a 'host_view<@>'",
             "copy a host_view's data to the GPU, and use a device_view"},
    tripwire{side::device, "touch_long_double",
             "device code touches an element of a view of 'long double'",
             "the GPU has no long double. Use double"},
    tripwire{side::host, "use_device_only_type", "host code uses device-only type '@'",
             "use a device-only type in a kernel"},
    tripwire{side::host, "touch_device_memory",
             "host code touches an element of a 'device_view<@>'",
             "copy a device_view's data to the host first"}};

std::vector<fault> find_tripped_guards(const reach& reached) {
  std::vector<fault> found;
  for (const symbol* each : reached.symbols()) {
    std::string_view name = after(each->name, "6hstdev6detail");
    take(name, name.find_first_not_of("0123456789"));
    for (const tripwire& wire : tripwires) {
      if (each->runs_on != wire.wrong || !name.starts_with(wire.name)) continue;
      const std::string type = template_argument(each->name);
      std::string message(wire.message);
      if (contains(message, "@")) message.replace(message.find('@'), 1, type);
      for (const frame site : reached.uses_of(*each)) {
        found.push_back({site, message, wire.fix, {}, template_arguments_in_full(each->name)});
      }
    }
  }
  return found;
}

}  // namespace

const check guard_check{"guard", level::error, "A guard, a view or an array has failed the build.",
                        find_tripped_guards};

}  // namespace hstdev::audit
