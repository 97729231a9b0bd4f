// The comments of a source as the user has written it, which no preprocessed file has.

#ifndef HSTDEV_AUDIT_READ_SOURCE_COMMENTS_HPP
#define HSTDEV_AUDIT_READ_SOURCE_COMMENTS_HPP

#include <string>
#include <string_view>
#include <vector>

#include "model/allowance.hpp"

namespace hstdev::audit {

// Throws `bad_input` for one in another form, or with a name that is not among `checks`.
std::vector<allowance> allowances_in(std::string_view source, const std::string& file,
                                     const std::vector<std::string_view>& checks);

// Each line without comments, and with one space for each run of white space.
std::vector<std::string> code_by_line(std::string_view source);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_SOURCE_COMMENTS_HPP
