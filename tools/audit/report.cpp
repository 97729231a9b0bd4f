#include "report.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>

#include "names.hpp"

namespace hstdev::audit {
namespace {

// A longer chain loses its middle.
constexpr std::size_t most_notes = 9;

struct wording {
  std::string message;
  std::string_view fix;
  bool is_tripwire = false;
};

wording words_for(const fault& found) {
  constexpr std::string_view for_host_function =
      "nvcc drops a host function from device code. Mark it __host__ __device__, or keep it out of "
      "kernels";
  constexpr std::string_view for_device_function =
      "a device function does not exist on the host. Mark it __host__ __device__, or call it from "
      "a kernel";
  const std::string name = "'" + short_name(found.culprit().name) + "'";
  const std::string type = template_argument(found.culprit().name);
  switch (found.kind) {
    case fault_kind::host_function_called:
      return {"device code calls host function " + name, for_host_function};
    case fault_kind::host_function_address:
      return {"device code takes the address of host function " + name, for_host_function};
    case fault_kind::device_function_called:
      return {"host code calls device function " + name, for_device_function};
    case fault_kind::device_function_address:
      return {"host code takes the address of device function " + name, for_device_function};
    case fault_kind::device_lambda_called:
      return {"host code calls a __device__ lambda", for_device_function};
    case fault_kind::device_variable:
      return {"host code uses device variable " + name,
              "the host does not see a device variable's value. Copy it with cudaMemcpyFromSymbol, "
              "or make it constexpr or __managed__"};
    case fault_kind::missing_kernel:
      return {"host code launches kernel " + name + ", which the device pass never saw",
              "nvcc compiles a kernel template only if the device pass sees its launch. Move the "
              "launch out of HSTDEV_ON_HOST or #ifndef __CUDA_ARCH__"};
    case fault_kind::host_only_type:
      return {
          "device code uses host-only type '" + type + "'",
          "keep a host-only type out of kernels. If it can run there, give your own class an hdc "
          "tag, and specialise hstdev::hdc_of for someone else's. Pass a function as a lambda",
          true};
    case fault_kind::three_way_comparison:
      return {"device code compares '" + type + "' through <=>",
              "only the host can read the result of <=>. Give the type an operator<", true};
    case fault_kind::device_only_type:
      return {"host code uses device-only type '" + type + "'",
              "use a device-only type in a kernel", true};
    case fault_kind::host_view_element:
      return {"device code touches an element of a 'host_view<" + type + ">'",
              "copy a host_view's data to the GPU, and use a device_view", true};
    case fault_kind::device_view_element:
      return {"host code touches an element of a 'device_view<" + type + ">'",
              "copy a device_view's data to the host first", true};
    case fault_kind::long_double_element:
      return {"device code touches an element of a view of 'long double'",
              "the GPU has no long double. Use double", true};
  }
  return {};
}

std::string line_at(place where, std::string_view severity, const std::string& message) {
  const std::string prefix =
      where.file == nullptr ? "hstdev-audit" : where.file->name + ':' + std::to_string(where.line);
  return prefix + ": " + std::string(severity) + ": " + message + '\n';
}

std::string quoted_name(const symbol& function) {
  if (is_static_initialiser(function.name)) return "a static initialiser";
  return (function.is == role::kernel ? "kernel '" : "'") + short_name(function.name) + "'";
}

bool is_library_call(const frame& step) {
  return !step.where().is_own() && step.function->is != role::kernel;
}

// The frames that say something: those with a place and, past a launch, up to the main source.
std::vector<frame> frames_to_show(const fault& found, bool is_tripwire) {
  std::vector<frame> frames;
  std::ranges::copy_if(found.chain, std::back_inserter(frames), [](const frame& step) {
    return step.where().file != nullptr && !step.where().file->name.ends_with(".cudafe1.stub.c");
  });
  if (frames.empty()) return {found.chain.front()};

  const auto is_own = [](const frame& step) { return step.where().is_own(); };
  if (found.culprit().runs_on == side::device) {
    const auto launch = std::ranges::find(frames, side::host,
                                          [](const frame& step) { return step.function->runs_on; });
    const auto last = std::find_if(
        launch, frames.end(), [](const frame& step) { return step.where().is_in_main_source(); });
    if (last != frames.end()) frames.erase(last + 1, frames.end());
    const auto own_launch = std::find_if(launch, frames.end(), is_own);
    if (own_launch != frames.end()) frames.erase(launch, own_launch);
  }
  // How a tripwire works inside is of no interest.
  if (const auto own = std::ranges::find_if(frames, is_own); is_tripwire && own != frames.end()) {
    frames.erase(frames.begin(), own);
  }
  return frames;
}

std::vector<std::string> notes_for(std::span<const frame> frames) {
  std::vector<std::string> notes;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const frame& step = frames[i];
    const bool is_launch = step.function->runs_on != frames[i - 1].function->runs_on;
    std::string note = is_launch                     ? "launched from "
                       : step.made->how == use::call ? "called from "
                                                     : "used by ";
    note += quoted_name(*step.function);
    std::size_t skipped = 0;
    for (; is_library_call(step) && i + 1 < frames.size() && is_library_call(frames[i + 1]) &&
           frames[i + 1].function->runs_on == step.function->runs_on;
         ++i) {
      ++skipped;
    }
    if (skipped > 0) note += ", and " + std::to_string(skipped) + " more in libraries";
    notes.push_back(line_at(step.where(), "note", note));
  }

  if (notes.size() > most_notes) {
    const auto kept = static_cast<std::ptrdiff_t>(most_notes / 2);
    const std::string gap = "and " + std::to_string(std::ssize(notes) - 2 * kept) + " more calls";
    notes.insert(notes.erase(notes.begin() + kept, notes.end() - kept), line_at({}, "note", gap));
  }
  return notes;
}

}  // namespace

void report::add(const std::vector<fault>& faults) {
  // In the order of the source.
  std::set<std::tuple<std::string_view, int, std::string>> entries;
  for (const fault& found : faults) {
    const wording words = words_for(found);
    const std::vector<frame> frames = frames_to_show(found, words.is_tripwire);
    const place where = frames.front().where();
    std::string text = line_at(where, severity_, words.message);
    for (const std::string& note : notes_for(frames)) text += note;
    entries.emplace(where.file == nullptr ? std::string_view() : where.file->name, where.line,
                    std::move(text));
    fixes_.insert(words.fix);
  }
  for (const auto& entry : entries) text_ += std::get<std::string>(entry);
}

std::string report::text() const {
  std::string all = text_;
  for (const std::string_view fix : fixes_) all += line_at({}, "note", std::string(fix));
  return all;
}

}  // namespace hstdev::audit
