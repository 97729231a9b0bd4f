// hstdev-audit: a compiler launcher that fails a CUDA compile for every call to the wrong side.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "launcher.hpp"
#include "process.hpp"
#include "text.hpp"

namespace {

constexpr const char* usage = R"(Usage: hstdev-audit [OPTION]... nvcc ARGUMENT...
Runs the compile, and fails it for every call to the wrong side.

  --warn-only      report faults as warnings, and keep the object
  --allow PATTERN  pass over callees whose qualified name matches the shell pattern
  --help           show this text
)";

constexpr int bad_usage = 2;

hstdev::audit::options read_options(std::span<char*> arguments) {
  hstdev::audit::options given;
  auto next = arguments.begin();
  for (; next != arguments.end() && **next == '-'; ++next) {
    const std::string option = *next;
    if (option == "--warn-only") {
      given.warn_only = true;
    } else if (option != "--allow") {
      throw std::invalid_argument("unknown option " + option);
    } else if (++next == arguments.end()) {
      throw std::invalid_argument("--allow needs a pattern");
    } else {
      given.allowed.emplace_back(*next);
    }
  }
  given.compiler.assign(next, arguments.end());
  if (given.compiler.empty()) throw std::invalid_argument("no compiler is given");
  return given;
}

}  // namespace

int main(int argc, char** argv) {
  const std::span arguments(argv + 1, argv + argc);
  if (!arguments.empty() && std::string_view(arguments.front()) == "--help") {
    std::fputs(usage, stdout);
    return EXIT_SUCCESS;
  }
  try {
    return hstdev::audit::launch(read_options(arguments));
  } catch (const hstdev::audit::interrupted& stop) {
    std::signal(stop.signal, SIG_DFL);
    std::raise(stop.signal);
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "hstdev-audit: error: %s\n%s", error.what(), usage);
    return bad_usage;
  } catch (const hstdev::audit::unreadable& error) {
    std::fprintf(stderr,
                 "hstdev-audit: error: cannot read %s\n"
                 "hstdev-audit: note: nothing was judged; this nvcc may need a newer hstdev\n",
                 error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hstdev-audit: error: %s\n", error.what());
  }
  return EXIT_FAILURE;
}
