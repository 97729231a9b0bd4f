// From the bodies of one side to its call graph.

#ifndef HSTDEV_AUDIT_MODEL_REFERENCES_HPP
#define HSTDEV_AUDIT_MODEL_REFERENCES_HPP

#include "model/symbol.hpp"

namespace hstdev::audit {

// Adds to each symbol the references that its body makes, but for those that a constant rules out.
void find_references(side_code& code);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_MODEL_REFERENCES_HPP
