// Puts findings into the compiler's format.

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.hpp"
#include "output/levels.hpp"

namespace hstdev::audit {

std::string line_at(const location& where, std::string_view severity, std::string_view message);
std::string column(std::string_view word, std::size_t width);

// Every finding that is shown, and then how to fix each kind, once.
std::string text_of(const std::vector<finding>& findings);

// A line for each check: its name, its level and what it finds.
std::string list_of_checks(const levels& severity);

}  // namespace hstdev::audit
