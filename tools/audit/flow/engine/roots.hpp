// Where the analysis starts: a function with unknown arguments, or a program with its globals.

#pragma once

#include <vector>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

std::vector<misuse> run_from(context& run, const definition& root);

}  // namespace hstdev::audit
