#include "places.hpp"

#include "text.hpp"

namespace hstdev::audit {

namespace {
std::filesystem::path normal(const std::filesystem::path& path) {
  return (std::filesystem::current_path() / path).lexically_normal();
}
}  // namespace

source_files::source_files(const std::filesystem::path& main_source,
                           std::vector<std::filesystem::path> library_folders)
    : main_source_(normal(main_source)), library_folders_(std::move(library_folders)) {
  library_folders_.insert(library_folders_.end(),
                          {"/usr/include", "/usr/lib", "/usr/local/include"});
  for (auto& folder : library_folders_) folder = normal(folder / "");
}

const source_file* source_files::find(const std::string& name) {
  const source_file*& file = by_spelling_[name];
  if (file == nullptr) {
    const std::filesystem::path path = normal(name);
    file = &by_path_.try_emplace(path.string(), source_file{name, origin_of(path)}).first->second;
  }
  return file;
}

origin source_files::origin_of(const std::filesystem::path& file) const {
  if (file == main_source_) return origin::main_source;
  const std::string& name = file.native();
  const auto holds_it = [&](const auto& folder) { return name.starts_with(folder.native()); };
  const bool is_library = std::ranges::any_of(library_folders_, holds_it) ||
                          contains(name, "/include/hstdev/") || contains(name, "/include/c++/");
  return is_library ? origin::library : origin::own_header;
}

}  // namespace hstdev::audit
