// Where the analysis starts: a function with unknown arguments, or a program with its globals.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_ROOTS_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_ROOTS_HPP

#include <vector>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

std::vector<misuse> run_from(context& run, const definition& root);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_ROOTS_HPP
