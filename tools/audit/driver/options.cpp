#include "driver/options.hpp"

#include <stdexcept>

namespace hstdev::audit {

options read_options(std::span<const char* const> arguments) {
  options given;
  auto next = arguments.begin();
  for (; next != arguments.end() && **next == '-'; ++next) {
    const std::string option = *next;
    const auto value = [&](const char* kind) -> std::string {
      if (++next == arguments.end()) throw std::invalid_argument(option + " needs " + kind);
      return *next;
    };
    if (option == "--error") {
      given.severity.set(value("a check"), level::error);
    } else if (option == "--warn") {
      given.severity.set(value("a check"), level::warning);
    } else if (option == "--disable") {
      given.severity.set(value("a check"), level::off);
    } else if (option == "--warn-only") {
      given.severity.turn_errors_into_warnings();
    } else if (option == "--allow") {
      given.allowed.push_back(value("a pattern"));
    } else if (option == "--list-checks") {
      given.wants = request::list_checks;
    } else if (option == "--version") {
      given.wants = request::version;
    } else if (option == "--help" || option == "-h") {
      given.wants = request::help;
      return given;
    } else {
      throw std::invalid_argument("unknown option " + option);
    }
  }
  given.compiler.assign(next, arguments.end());
  if (given.wants == request::compile && given.compiler.empty()) {
    throw std::invalid_argument("no compiler is given");
  }
  return given;
}

}  // namespace hstdev::audit
