#include "driver/options.hpp"

#include <stdexcept>

#include "util/codec.hpp"

namespace hstdev::audit {
namespace {

void require_sense(const options& given) {
  const auto require = [](bool holds, const char* otherwise) {
    if (!holds) throw std::invalid_argument(otherwise);
  };
  if (given.wants == request::compile) {
    require(given.sarif.empty() && given.new_baseline.empty(),
            "--sarif and --write-baseline need --report");
    require(!given.compiler.empty(), "no compiler is given");
  } else if (given.wants == request::report) {
    require(!given.to_report.empty(), "--report needs an object, a static library or a folder");
    require(given.allowed.empty(), "--allow takes effect in the compile, and not in a report");
  }
}

}  // namespace

options read_options(const command& arguments) {
  options given;
  auto next = arguments.begin();
  for (; next != arguments.end() && (next->starts_with('-') || given.wants == request::report);
       ++next) {
    const std::string& option = *next;
    const auto value = [&](const char* kind) -> std::string {
      if (++next == arguments.end()) throw std::invalid_argument(option + " needs " + kind);
      return *next;
    };
    if (!option.starts_with('-')) {
      given.to_report.emplace_back(option);
    } else if (option == "--error") {
      given.severity.set(value("a check"), level::error);
    } else if (option == "--warn") {
      given.severity.set(value("a check"), level::warning);
    } else if (option == "--disable") {
      given.severity.set(value("a check"), level::off);
    } else if (option == "--warn-only") {
      given.severity.turn_errors_into_warnings();
    } else if (option == "--allow") {
      given.allowed.push_back(value("a pattern"));
    } else if (option == "--baseline") {
      given.baselines.emplace_back(value("a file"));
    } else if (option == "--report") {
      given.wants = request::report;
    } else if (option == "--sarif") {
      given.sarif = value("a file");
    } else if (option == "--write-baseline") {
      given.new_baseline = value("a file");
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
  given.as_given.assign(arguments.begin(), next);
  given.compiler.assign(next, arguments.end());
  require_sense(given);
  return given;
}

std::string options::settings() const {
  std::string text;
  for (const check* each : all_checks) encode(severity.of(each->name), text);
  encode(allowed, text);
  return text;
}

}  // namespace hstdev::audit
