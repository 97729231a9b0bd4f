#include "driver/compiler.hpp"

#include <unistd.h>

#include "driver/command_line.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// As in `x86_64-linux-gnu-g++-12`.
bool has_part(std::string_view name, std::initializer_list<std::string_view> parts) {
  for (; !name.empty(); name = after(name, "-")) {
    if (is_one_of(before(name, "-"), parts)) return true;
  }
  return false;
}

std::optional<compiler_kind> kind_of_program(const std::filesystem::path& program) {
  const std::string name = program.filename();
  if (is_one_of(name, {"nvcc", "nvcc_wrapper"})) return compiler_kind::nvcc;
  if (has_part(name, {"clang", "clang++"})) return compiler_kind::clang;
  if (has_part(name, {"gcc", "g++", "cc", "c++"})) return compiler_kind::gcc;
  if (has_part(before(name, "."), {"ld", "mold"})) return compiler_kind::linker;
  return std::nullopt;
}

// `kokkos_launch_compiler A B C` runs A in place of C if C is B and the target uses Kokkos.
bool kokkos_keeps_compiler(const command& words, std::size_t launcher) {
  return launcher + 3 < words.size() &&
         (programs_named(words[launcher + 2]) != programs_named(words[launcher + 3]) ||
          std::ranges::none_of(
              words, [](const auto& word) { return word.ends_with("KOKKOS_DEPENDENCE"); }));
}

compiler_kind kind_by_version(command compiler) {
  compiler.resize(first_argument(compiler));
  const scratch_folder scratch;
  const auto answer = scratch.path() / "version.txt";
  run(joined(compiler, {"--version"}), {.input = "/dev/null", .output = answer, .errors = answer});
  const std::string version = read_file(answer);
  if (contains(version, "Cuda compilation tools")) return compiler_kind::nvcc;
  if (contains(version, "clang version")) return compiler_kind::clang;
  return contains(version, "Free Software Foundation") ? compiler_kind::gcc : compiler_kind::other;
}

}  // namespace

std::vector<std::filesystem::path> programs_named(const std::string& word) {
  if (contains(word, "/")) return {real_path(word)};
  std::vector<std::filesystem::path> found;
  const std::string path = environment_value("PATH");
  for (std::string_view rest = path; !rest.empty(); rest = after(rest, ":")) {
    const auto file = std::filesystem::path(before(rest, ":")) / word;
    if (::access(file.c_str(), X_OK) == 0) found.push_back(real_path(file));
  }
  return found;
}

std::optional<std::size_t> find_launcher(const command& compiler, std::string_view name) {
  for (std::size_t i = 0; i < first_argument(compiler); ++i) {
    if (sets_variable(compiler[i])) continue;
    const auto programs = programs_named(compiler[i]);
    if (std::filesystem::path(compiler[i]).filename() == name ||
        (!programs.empty() && programs.front().filename() == name))
      return i;
  }
  return std::nullopt;
}

std::optional<compiler_kind> kind_by_name(const command& compiler) {
  for (std::size_t i = 0; i < first_argument(compiler); ++i) {
    if (compiler[i].ends_with("kokkos_launch_compiler") && kokkos_keeps_compiler(compiler, i))
      i += 3;
    const auto named = sets_variable(compiler[i]) ? std::nullopt : kind_of_program(compiler[i]);
    if (!named) continue;
    // `c++` may be a link to any of them.
    for (const std::filesystem::path& program : programs_named(compiler[i])) {
      if (program.filename() != "ccache") return kind_of_program(program).value_or(*named);
    }
    return named;
  }
  return std::nullopt;
}

compiler_kind identify(const command& compiler) {
  const std::optional<compiler_kind> named = kind_by_name(compiler);
  const compiler_kind kind = named ? *named : kind_by_version(compiler);
  return kind != compiler_kind::clang && compiles_cuda(with_response_files(compiler))
             ? compiler_kind::nvcc
             : kind;
}

}  // namespace hstdev::audit
