// hstdev-audit: a compiler launcher that fails a CUDA compile for code that confuses host and
// device.

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "driver/cache.hpp"
#include "driver/database.hpp"
#include "driver/launcher.hpp"
#include "driver/report.hpp"
#include "output/text.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace {

constexpr int bad_usage = 2;

hstdev::audit::options options_of(const hstdev::audit::command& arguments) {
  using namespace hstdev::audit;
  const auto inherited = take_options_from_before_cache();
  options given = read_options(joined(inherited.value_or(command{}), arguments));
  given.is_behind_cache = inherited.has_value();
  return given;
}

int serve(const hstdev::audit::options& given) {
  using hstdev::audit::request;
  switch (given.wants) {
    case request::compile:
      return launch(given);
    case request::report:
      return report(given);
    case request::database:
      return check_database(given);
    case request::help:
      std::cout << hstdev::audit::help_text;
      break;
    case request::version:
      std::cout << "hstdev-audit " << hstdev::audit::release << '\n';
      break;
    case request::list_checks:
      std::cout << list_of_checks(given.severity);
      break;
  }
  return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return serve(options_of({argv + 1, argv + argc}));
  } catch (const hstdev::audit::interrupted& stop) {
    std::signal(stop.signal, SIG_DFL);
    std::raise(stop.signal);
  } catch (const std::invalid_argument& error) {
    std::cerr << "hstdev-audit: error: " << error.what() << '\n' << hstdev::audit::help_text;
    return bad_usage;
  } catch (const hstdev::audit::bad_input& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "hstdev-audit: error: " << error.what() << '\n';
  }
  return EXIT_FAILURE;
}
