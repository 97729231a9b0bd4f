#include "driver/options.hpp"

#include <stdexcept>

#include "util/codec.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

void require_sense(const options& given) {
  const auto require = [](bool holds, const char* otherwise) {
    if (!holds) throw std::invalid_argument(otherwise);
  };
  require(given.database.empty() || given.wants != request::report,
          "-p makes its own report, without --report");
  if (given.wants == request::compile) {
    require(given.sarif.empty() && given.new_baseline.empty(),
            "--sarif and --write-baseline need --report or -p");
    require(!given.compiler.empty(), "no compiler is given");
  } else if (given.wants == request::report) {
    require(!given.paths.empty(), "--report needs an object, a static library or a folder");
    require(given.allowed.empty(), "--allow takes effect in the compile, and not in a report");
  }
}

}  // namespace

options read_options(const command& arguments) {
  options given;
  auto next = arguments.begin();
  for (; next != arguments.end() &&
         (next->starts_with('-') || is_one_of(given.wants, {request::report, request::database}));
       ++next) {
    const auto first = next;
    const std::string& option = *next;
    const auto value = [&](const char* kind) -> std::string {
      if (++next == arguments.end()) throw std::invalid_argument(option + " needs " + kind);
      return *next;
    };
    if (!option.starts_with('-')) {
      given.paths.emplace_back(option);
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
    } else if (option == "-p" || option.starts_with("-p=")) {
      if (given.wants != request::report) given.wants = request::database;
      given.database = option == "-p" ? value("a folder") : option.substr(3);
    } else if (option.starts_with("-j")) {
      const std::int64_t count =
          number_in(option == "-j" ? value("a number") : option.substr(2)).value_or(0);
      if (count < 1) throw std::invalid_argument("-j needs a positive number");
      given.jobs = static_cast<std::size_t>(count);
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
    if (is_one_of(option, {"--error", "--warn", "--disable", "--warn-only", "--allow"}))
      given.for_analysis.insert(given.for_analysis.end(), first, next + 1);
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
