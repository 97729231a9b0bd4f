// The comments of a source as the user has written it, which no preprocessed file has.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/suppression.hpp"

namespace hstdev::audit {

// Throws `bad_input` for one in another form, or with a name that is not among `checks`.
std::vector<suppression> suppressions_in(std::string_view source, const std::string& file,
                                         const std::vector<std::string_view>& checks);

// Each line without comments, and with one space for each run of white space.
std::vector<std::string> code_by_line(std::string_view source);

}  // namespace hstdev::audit
