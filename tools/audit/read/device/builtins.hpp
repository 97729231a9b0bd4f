// Asks the device compiler which built-in functions the device has.

#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>

namespace hstdev::audit {

struct compiler_answer {
  std::string messages;
  std::string ptx;  // empty if it refuses the source
};

// Runs the device compiler on a preprocessed source.
using device_compiler = std::function<compiler_answer(const std::string&)>;

// Takes names, each with the number of arguments in a call, and returns those that the device has.
std::set<std::string> builtins_among(const std::map<std::string, std::size_t>& callees,
                                     const device_compiler& compile);

}  // namespace hstdev::audit
