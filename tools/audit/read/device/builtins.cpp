#include "read/device/builtins.hpp"

#include <vector>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view probe_kernel = "extern \"C\" __attribute__((global)) void ";

[[noreturn]] void throw_unanswered(const compiler_answer& answer) {
  throw std::runtime_error("the device compiler does not say which built-ins it has\n" +
                           answer.messages);
}

// Many of GCC's built-ins take any type, so no one call fits them. But the address of one that the
// device lacks is 0. A qualified name is looked up in `absent` only if there is no such built-in.
void ask_for_addresses(const std::vector<std::string>& names, const device_compiler& compile,
                       std::set<std::string>& found) {
  if (names.empty()) return;
  std::string fallbacks;
  std::string kernels;
  for (const std::string& name : names) {
    fallbacks += "void* const " + name + " = 0;\n";
    kernels.append(probe_kernel).append("has_").append(name);
    kernels.append("(void** address) { *address = (void*)::").append(name).append("; }\n");
  }
  const compiler_answer answer =
      compile("namespace absent {\n" + fallbacks + "}\nusing namespace absent;\n" + kernels);
  for (const std::string& name : names) {
    const std::string_view kernel = before(after(answer.ptx, ".entry has_" + name + '('), "\n}");
    if (!contains(kernel, "st.")) throw_unanswered(answer);
    if (!contains(kernel, ", 0;")) found.insert(name);
  }
}

// nvcc's own built-ins, such as those of the tensor cores, have no address, so a probe kernel calls
// each. Other errors can hide the one for a host function, so the probe is repeated until that
// error appears for a function that is known to be the host's.
void ask_by_calls(std::map<std::string, std::size_t> open, const device_compiler& compile,
                  std::set<std::string>& found) {
  constexpr std::string_view of_the_host = "__sync_synchronize";
  while (!open.empty()) {
    std::string source =
        std::string(probe_kernel) + "control() { " + std::string(of_the_host) + "(); }\n";
    for (const auto& [name, arguments] : open) {
      source.append("# 1 \"").append(name).append("\"\n").append(probe_kernel);
      source.append("calls_").append(name).append("() { ").append(name) += '(';
      for (std::size_t i = 0; i < arguments; ++i) source += i == 0 ? "0" : ", 0";
      source += "); }\n";
    }

    const compiler_answer answer = compile(source);
    const std::string messages = '\n' + answer.messages;
    const bool is_complete = contains(messages, "__global__ function(\"control\")");
    const auto answered = std::erase_if(open, [&](const auto& callee) {
      const std::string_view error =
          before(after(messages, '\n' + callee.first + "(1): error"), "\n");
      if (error.empty() && !is_complete) return false;
      if (!contains(error, "is undefined") && !contains(error, "__host__"))
        found.insert(callee.first);
      return true;
    });
    if (answered == 0) throw_unanswered(answer);
  }
}

}  // namespace

std::set<std::string> builtins_among(const std::map<std::string, std::size_t>& callees,
                                     const device_compiler& compile) {
  std::vector<std::string> of_gcc;
  std::map<std::string, std::size_t> others;
  for (const auto& callee : callees) {
    if (callee.first.starts_with("__builtin_")) {
      of_gcc.push_back(callee.first);
    } else {
      others.insert(callee);
    }
  }
  std::set<std::string> found;
  ask_for_addresses(of_gcc, compile, found);
  ask_by_calls(std::move(others), compile, found);
  return found;
}

}  // namespace hstdev::audit
