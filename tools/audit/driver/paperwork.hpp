// What every dossier goes through, whether a compile, a cache or a link has given it.

#ifndef HSTDEV_AUDIT_DRIVER_PAPERWORK_HPP
#define HSTDEV_AUDIT_DRIVER_PAPERWORK_HPP

#include <stdexcept>
#include <string>
#include <vector>

#include "driver/options.hpp"
#include "model/dossier.hpp"

namespace hstdev::audit {

// Empty if there is no such file, as a `#line` can name anything.
std::string text_of_source(const std::string& file);

// One that is still empty, with what the options say.
dossier dossier_for(const std::string& name, const options& given);
dossier unjudged_dossier(const std::string& name, const std::runtime_error& error,
                         const options& given);

std::vector<allowance> allowances_in_files(const std::vector<std::string>& sources);

// Adds what depends on the sources as they are now, and on where they are.
void complete(dossier& file, const options& given);

// A path that was relative to `folder`, in one spelling: relative, if it is in the working folder.
std::string spelled_here(const std::string& folder, const std::string& path);
void respell_paths(dossier& file);

// Prints the findings that no baseline lists, and returns whether none is an error.
bool conclude(const std::vector<dossier>& files, const options& given);
bool would_pass(const std::vector<dossier>& files, const options& given);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_PAPERWORK_HPP
