// The order in which the host has the captures of each extended lambda.

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/places.hpp"

namespace hstdev::audit {

// Each is a variable's name, `this`, or the expression that a capture is initialised with.
using capture_lists = std::multimap<place, std::vector<std::string>>;

// `source` is the .cudafe1.cpp file.
capture_lists captures_in(std::string_view source, source_files& files);

}  // namespace hstdev::audit
