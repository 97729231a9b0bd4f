// The two halves of the check `unset-copy`: one for each source, and one for the link.

#ifndef HSTDEV_AUDIT_CHECKS_UNSET_COPY_HPP
#define HSTDEV_AUDIT_CHECKS_UNSET_COPY_HPP

#include <vector>

#include "checks/reach.hpp"
#include "model/dossier.hpp"

namespace hstdev::audit {

std::vector<variable_copy> copies_in(const reach& reached, std::vector<allowance>& allowances);

// The paths in `files` must be comparable.
std::vector<finding> find_unset_copies(const std::vector<dossier>& files);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_UNSET_COPY_HPP
