// A warning of nvcc that a function for both sides calls one for the host.

#pragma once

#include <string>
#include <string_view>

namespace hstdev::audit {

inline constexpr std::string_view call_warning_numbers = "20011,20013,20014,20015";

struct call_warning {
  std::string file;  // empty if the call is in code that the compiler generates
  int line = 0;
  std::string callee;     // without scope and parameters; empty if the warning does not name it
  std::string arguments;  // of the caller, if it is a template, as in `T=tile, N=3`
};

}  // namespace hstdev::audit
