// The points-to analysis of a linked program, from the code that its objects carry.

#ifndef HSTDEV_AUDIT_CHECKS_PROGRAM_LINKED_POINTERS_HPP
#define HSTDEV_AUDIT_CHECKS_PROGRAM_LINKED_POINTERS_HPP

#include <string>
#include <vector>

#include "checks/program/joined_program.hpp"
#include "flow/ir/ir.hpp"

namespace hstdev::audit {

// What an object carries of `code`.
std::string packed_for_link(const ir::unit& code);

// Adds to `result` what no file has found by itself, and the classes of which their findings have
// wrongly assumed that every object is the host's. The paths in `files` must be comparable.
void find_wrong_pointers(const std::vector<const dossier*>& files,
                         const std::vector<const check*>& checks,
                         const std::vector<std::string>& allowed, const path_speller& spell,
                         dossier& result);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_PROGRAM_LINKED_POINTERS_HPP
