#include "driver/report.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <set>

#include "driver/products.hpp"
#include "driver/summaries.hpp"
#include "output/build_report.hpp"
#include "output/sarif.hpp"
#include "read/object/summary_section.hpp"
#include "util/objects.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// hstdev_audit() writes such a list, with a path on each line. `?` marks one that need not exist.
constexpr std::string_view list_heading = "hstdev-audit list\n";

class collector {
 public:
  explicit collector(const options& given) : given_(given) {}

  build_report collect() && {
    for (const auto& path : given_.paths) {
      if (!add(path)) throw std::runtime_error("there is no " + path.string());
    }
    // A library may be older than its objects, as when one of them has just failed.
    for (const object_file& each : members_) add_object(each);
    return {files_, std::move(without_summary_)};
  }

 private:
  // Returns whether there was anything.
  bool add(const std::filesystem::path& path) {
    if (is_directory(path)) {
      add_folder(path);
      return true;
    }
    const bool has_sidecar = exists(sidecar_of(path));
    if (has_sidecar) add_file(sidecar_of(path));
    if (exists(path) && !add_file(path) && !has_sidecar) {
      throw std::runtime_error(path.string() + " is neither an object nor a static library");
    }
    return has_sidecar || exists(path);
  }

  void add_folder(const std::filesystem::path& folder) {
    std::set<std::filesystem::path> found;
    for (std::filesystem::recursive_directory_iterator next(folder), end; next != end; ++next) {
      const std::filesystem::path& path = next->path();
      // There the build tools try the compiler.
      if (is_one_of(path.filename().native(), {"CompilerIdCUDA", "CompilerIdC", "CompilerIdCXX",
                                               "meson-private", "_hstdev_audit"}))
        next.disable_recursion_pending();
      if (is_one_of(path.extension().native(), {".o", ".obj", ".a", sidecar_suffix}) &&
          next->is_regular_file())
        found.insert(path);
    }
    for (const auto& path : found) add_file(path);
  }

  // Returns whether it is of a kind that the audit knows.
  bool add_file(const std::filesystem::path& file) {
    if (!seen_.insert(real_path(file)).second) return true;
    const mapped_file whole(file);
    std::string_view bytes = whole.bytes();
    if (skip(bytes, list_heading)) {
      add_list(bytes);
    } else if (file.extension() == sidecar_suffix) {
      add_sidecar(file, bytes);
    } else if (is_archive(bytes)) {
      unless_unreadable(file,
                        [&] { std::ranges::move(objects_in(file), std::back_inserter(members_)); });
    } else if (is_elf_object(bytes)) {
      add_object(objects_in(file).front());
    } else if (file.extension() == ".o") {
      without_summary_.insert(
          {spelled_here({}, file), "it is no ELF object, as under clang's -flto"});
    } else {
      // A program keeps no summary, and CMake counts a precompiled header among the objects.
      return bytes.starts_with(ELFMAG) || is_one_of(file.extension().native(), {".gch", ".pch"});
    }
    return true;
  }

  void add_list(std::string_view lines) {
    while (!lines.empty()) {
      std::string_view path = take_line(lines);
      const bool is_optional = skip(path, "?");
      if (!path.empty() && !add(path) && !is_optional)
        without_summary_.insert({spelled_here({}, std::string(path)), "it has not been built"});
    }
  }

  void add_sidecar(const std::filesystem::path& file, std::string_view text) {
    const auto product = std::filesystem::path(file).replace_extension();
    // A build without the audit has made the object since, so the sidecar file is stale.
    if (can_hold_summary(product)) return;
    unless_unreadable(file, [&] { add_summaries(summaries_in(text), {product, {}, {}, {}}); });
  }

  void add_object(const object_file& object) {
    if (!is_elf_object(object.bytes)) return;
    const bool is_copy = loose_objects_.contains(std::filesystem::path(object.member).filename());
    if (object.member.empty()) loose_objects_.insert(std::filesystem::path(object.name).filename());
    unless_unreadable(object.name, [&] {
      const elf_object code(object.bytes);
      const auto files = is_copy ? current_summaries_of(code) : summaries_of(code);
      if (files.empty() && !is_copy && !is_from_device_link(code))
        without_summary_.insert({spelled_here({}, object.name), compiled_without_audit});
      add_summaries(files, object);
    });
  }

  void add_summaries(std::vector<unit_summary> files, const object_file& from) {
    for (unit_summary& file : files) {
      respell_paths(file);
      if (from.member.empty()) {
        loose_objects_.insert(std::filesystem::path(from.name).filename());
        loose_sources_.insert(file.name);
      } else if (loose_sources_.contains(file.name) &&
                 loose_objects_.contains(std::filesystem::path(from.member).filename())) {
        continue;
      }
      file.encoded_call_graph = file.packed_code = {};
      for (finding& each : file.findings)
        each.severity = given_.severity.applied_to(each.check, each.severity);
      std::erase_if(file.checks, [&](const std::string& name) {
        return given_.severity.of(name) == level::off;
      });
      files_.push_back(std::move(file));
    }
  }

  void unless_unreadable(const std::string& name, auto read) {
    try {
      read();
    } catch (const std::runtime_error& error) {
      const std::string shown = spelled_here({}, name);
      files_.push_back(unjudged_summary(shown, unreadable(shown + ": " + error.what()), given_));
    }
  }

  const options& given_;
  std::vector<unit_summary> files_;
  std::set<unjudged_file> without_summary_;
  std::set<std::filesystem::path> seen_;
  std::vector<object_file> members_;
  std::set<std::filesystem::path> loose_objects_;
  std::set<std::string> loose_sources_;
};

void write_baseline(const std::filesystem::path& file, const build_report& all) {
  if (all.has_failed_to_analyse()) {
    std::cout << text_of(all);
    throw std::runtime_error(file.string() +
                             " is not written: it would lack the entries of what was not analysed");
  }
  baseline::write(file, all.findings);
}

// Code scanning reads paths from there. Where GitHub's checkout finds no git, it leaves no `.git`.
std::filesystem::path repository_root() {
  std::filesystem::path here = std::filesystem::current_path();
  const std::string workspace = environment_value("GITHUB_WORKSPACE");
  for (std::filesystem::path folder = here; folder.has_relative_path();
       folder = folder.parent_path()) {
    const auto git = folder / ".git";
    const bool is_submodule = is_regular_file(git) && contains(read_file(git), ".git/modules/");
    if ((exists(git) && !is_submodule) || (!workspace.empty() && folder == real_path(workspace)))
      return folder;
  }
  return here;
}

}  // namespace

int report(const options& given) { return report(collector(given).collect(), given); }

int report(build_report all, const options& given) {
  if (all.kernels.empty() && all.findings.empty()) {
    if (!all.unjudged.empty()) std::cout << text_of(all);
    throw std::runtime_error(
        given.wants == request::database
            ? "nothing here was analysed: no entry compiles CUDA with nvcc, or "
              "C or C++ with GCC or clang"
            : "nothing here was analysed. The objects and static libraries of "
              "an audited build carry the findings, and a program does not");
  }
  std::vector<baseline> baselines = given.baselines;
  if (!given.new_baseline.empty()) {
    write_baseline(given.new_baseline, all);
    baselines = {baseline(given.new_baseline)};
  }
  all.has_baseline = !baselines.empty();
  for (const baseline& each : baselines)
    std::ranges::copy(each.suppress(all.findings), std::inserter(all.stale, all.stale.end()));
  // What matches nothing in some entries of a database may well match in the others.
  if (given.wants == request::database && !given.paths.empty()) all.stale.clear();
  std::cout << text_of(all);
  if (!given.sarif.empty()) replace_file(given.sarif, sarif_of(all, repository_root()));
  return std::ranges::any_of(all.findings, &finding::is_error) ? EXIT_FAILURE : EXIT_SUCCESS;
}

}  // namespace hstdev::audit
