// The host's types, from what readelf prints of an object's debug information.

#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/type.hpp"

namespace hstdev::audit {

struct host_types {
  struct variable {
    std::string_view name;  // unqualified
    int line;
    const type* of;
  };

  type_store store;
  std::map<std::string_view, std::vector<const type*>> stub_parameters;  // by the unmangled name
  std::vector<variable> variables;
};

// The options for an object that describes each class in full, in the version that is read here.
inline constexpr std::array gcc_debug_options{"-gdwarf-4", "-femit-class-debug-always",
                                              "-fno-var-tracking"};
inline constexpr std::array clang_debug_options{"-gdwarf-4", "-fstandalone-debug"};

// `text` is from `readelf --debug-dump=info`. A reference is read as a pointer named `&`.
host_types read_debug_types(std::string_view text);

}  // namespace hstdev::audit
