#include "driver/cache.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "driver/command_line.hpp"
#include "driver/paperwork.hpp"
#include "driver/products.hpp"
#include "output/text.hpp"
#include "read/object/carrier.hpp"
#include "util/codec.hpp"
#include "util/files.hpp"
#include "util/version.hpp"

namespace hstdev::audit {
namespace {

constexpr const char* options_variable = "HSTDEV_DETAIL_AUDIT_OPTIONS";

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Among the words before the first option. A link with the compiler's name may lead to it too.
command::const_iterator find_program(const command& compiler, std::string_view name) {
  for (auto word = compiler.begin(); word != compiler.end() && !word->starts_with('-'); ++word) {
    const auto programs = programs_named(*word);
    if (std::filesystem::path(*word).filename() == name ||
        (!programs.empty() && programs.front().filename() == name))
      return word;
  }
  return compiler.end();
}

command ccache_environment(const options& given) {
  // ccache splits its prefix at spaces, which this path to the audit never has.
  const std::string audit = "/proc/" + std::to_string(::getpid()) + "/exe";
  const std::string other_prefix = environment_value("CCACHE_PREFIX");
  return {"CCACHE_PREFIX=" + audit + ' ' + other_prefix,
          "CCACHE_NAMESPACE=" + environment_value("CCACHE_NAMESPACE") + "hstdev-audit-" +
              digest_of(std::string(source_digest) + given.settings()),
          std::string(options_variable) + '=' + encoded(given.as_given)};
}

// ccache takes a source for the same when only its comments have changed.
bool is_up_to_date(const dossier& file, const options& given) {
  const auto say_the_same = [](const allowance& first, const allowance& second) {
    return first.where == second.where && first.line == second.line && first.check == second.check;
  };
  return file.settings == given.settings() &&
         std::ranges::equal(file.allowances, allowances_in_files(file.sources), say_the_same);
}

// Another checkout may have filled the cache. Returns whether the dossier has changed.
bool adopt(dossier& file, const options& given) {
  const std::pair as_cached(file.folder, file.findings);
  complete(file, given);
  return std::pair(file.folder, file.findings) != as_cached;
}

}  // namespace

std::optional<command> take_options_from_before_cache() {
  const std::string words = environment_value(options_variable);
  ::unsetenv(options_variable);
  if (words.empty()) return std::nullopt;
  ::unsetenv("CCACHE_PREFIX");
  return decoded<command>(words);
}

std::optional<int> compile_through_ccache(const options& given) {
  const auto object = sole_object(given.compiler);
  if (!object || (exists(*object) && !is_plain_file(*object)) ||
      find_program(given.compiler, "ccache") == given.compiler.end()) {
    return std::nullopt;
  }
  const scratch_folder scratch;
  const auto log = scratch.path() / "ccache.log";
  provisional_products products({*object}, {}, scratch.path());
  for (const command& again : {command{}, command{"CCACHE_RECACHE=1"}}) {
    const int status =
        run(given.compiler, {.errors = log}, joined(ccache_environment(given), again));
    if (status != EXIT_SUCCESS) {
      std::cerr << read_file(log);
      return status;
    }
    products.set_aside();
    const auto carrier = products.where_now(*object);
    if (!can_carry(carrier)) break;
    const mapped_file cached(carrier);
    const elf_object code(cached.bytes());
    std::vector<dossier> files = current_dossiers_of(code);
    if (files.empty() && is_from_cuda_source(code)) break;
    if (!files.empty() && !is_up_to_date(files.front(), given)) continue;
    if (!files.empty() && adopt(files.front(), given)) attach(files, carrier);
    std::cerr << read_file(log);
    if (!conclude(files, given)) {
      leave_news(files, *object);
      return EXIT_FAILURE;
    }
    products.accept();
    return EXIT_SUCCESS;
  }
  return std::nullopt;
}

void bypass_sccache(command& compiler) {
  const auto found = find_program(compiler, "sccache");
  if (found == compiler.end()) return;
  const std::string name = std::filesystem::path(*found).filename();
  const auto next = compiler.erase(found);
  if (name != "sccache") {
    auto programs = programs_named(name);
    std::erase_if(programs, [](const auto& each) { return each.filename() == "sccache"; });
    if (programs.empty()) throw std::runtime_error("PATH has no " + name + " but that of sccache");
    compiler.insert(next, programs.front());
  }
  if (compiler.empty()) throw std::invalid_argument("no compiler is given");
  std::cerr << line_at({}, "note",
                       "this command bypasses sccache, which cannot cache an audit; ccache can");
}

}  // namespace hstdev::audit
